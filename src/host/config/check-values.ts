// What is wrong in settings that have the right form, such as a webhook that the server would refuse.
import { lintSettingFindings } from "../../analysis/lint/settings.js";
import { conversionIsValid } from "../../apiserver/check/crd-rules/conversion.js";
import { EXTERNAL } from "../../core/conversion-setting.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { collectFindings, type Finding, isError, locateFindings } from "../../core/finding.js";
import { applySeverityPolicy } from "../../core/verdict.js";
import { outputFindings } from "../../emit/outputs/check-settings.js";
import type { ConfigDocument } from "./config-document.js";
import type { Config } from "./settings.js";

export async function checkValues(
  { conversion, lint, outputs, allow }: Config,
  { locate }: ConfigDocument,
): Promise<Diagnostic[]> {
  const findings: Finding[] = [...lintSettingFindings(lint), ...(await outputFindings(outputs))];
  if (conversion !== EXTERNAL) conversionIsValid({ conversion }, collectFindings(findings));
  const errors = locateFindings(findings.filter(isError), (path) => locate(path, "value"));
  // A webhook's address may be left to a later patch, if the file allows that.
  return applySeverityPolicy(errors, { allow });
}
