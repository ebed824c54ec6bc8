import { conversionIsValid } from "../../apiserver/check/crd-rules/conversion.js";
import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { collectFindings, type Finding, isError } from "../../core/finding.js";
import type { Conversion } from "../../schema/crd.js";
import type { ConfigDocument } from "./config-document.js";

/** What the server would refuse in a setting that has the right form, at its line in the file. */
export function conversionErrors(conversion: Conversion | undefined, { locate }: ConfigDocument): Diagnostic[] {
  const findings: Finding[] = [];
  conversionIsValid({ conversion }, collectFindings(findings));
  return findings
    .filter(isError)
    .map(({ code, at, message, fix }) => diagnostic(code, { message, fix, at: locate(at, "value") }));
}
