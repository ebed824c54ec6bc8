import { lintSettingFindings } from "../../analysis/lint/settings.js";
import { conversionIsValid } from "../../apiserver/check/crd-rules/conversion.js";
import { EXTERNAL } from "../../core/conversion-setting.js";
import { attempt, type Diagnostic } from "../../core/diagnostic.js";
import { collectFindings, type Finding, isError, locateFindings } from "../../core/finding.js";
import { isJsonObject } from "../../core/json.js";
import { mapOfSettings } from "../../core/value-schemas.js";
import { applySeverityPolicy } from "../../core/verdict.js";
import { outputFindings } from "../../emit/outputs/check-settings.js";
import { readText } from "../files.js";
import { checkSettings } from "./check-settings.js";
import { type ConfigDocument, parseConfigDocument } from "./config-document.js";
import { type Config, SETTINGS } from "./settings.js";

const CONFIG_SCHEMA = mapOfSettings(SETTINGS, 'a map of settings, such as "out: crds"');

/** What is wrong in settings that have the right form, such as a webhook that the server would refuse. */
async function checkValues(
  { conversion, lint, outputs, allow }: Config,
  { locate }: ConfigDocument,
): Promise<Diagnostic[]> {
  const findings: Finding[] = [...lintSettingFindings(lint), ...(await outputFindings(outputs))];
  if (conversion !== EXTERNAL) conversionIsValid({ conversion }, collectFindings(findings));
  const errors = locateFindings(findings.filter(isError), (path) => locate(path, "value"));
  // A webhook's address may be left to a later patch, if the file allows that.
  return applySeverityPolicy(errors, { allow });
}

/** A setting with nothing after it, as when every item of a list is commented out, counts as not set. */
function withoutEmptySettings(value: unknown): unknown {
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).filter(([key, each]) => each !== null || !Object.hasOwn(SETTINGS, key));
  return Object.fromEntries(entries);
}

/** Gives no settings at all if the file has a mistake. */
export async function readConfig(
  cwd: string,
  file: string,
  diagnostics: Diagnostic[],
  read = readText,
): Promise<Config> {
  const document = attempt(diagnostics, () => parseConfigDocument(file, read(cwd, file)));
  if (!document) return {};
  const value = withoutEmptySettings(document.value);
  const mistakes = checkSettings({ ...document, value }, CONFIG_SCHEMA);
  const config = value as Config;
  if (mistakes.length === 0) mistakes.push(...(await checkValues(config, document)));
  diagnostics.push(...mistakes);
  return mistakes.length === 0 ? config : {};
}
