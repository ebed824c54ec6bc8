// What Kubernetes 1.34 says when it is asked to create a CRD, with strict field validation.
import { collectFindings, type Finding, isError, type Reporter, reporterAt } from "../../core/finding.js";
import type { JsonObject } from "../../core/json.js";
import { decodeCrd, type DecodedVersion } from "../../schema/decode/decode-crd.js";
import { checkSchema } from "./check-schema.js";
import { columnsAreSound } from "./crd-rules/columns.js";
import { conversionIsSound } from "./crd-rules/conversion.js";
import { metadataIsValid } from "./crd-rules/metadata.js";
import { NAME_RULES } from "./crd-rules/names.js";
import { selectableFieldsAreSound } from "./crd-rules/selectable-fields.js";
import { selectableFieldsGoWithSchemas, sharesOneSchema } from "./crd-rules/shared-parts.js";
import { SUBRESOURCE_RULES } from "./crd-rules/subresources.js";
import { VERSION_BASICS, VERSION_LIST_RULES } from "./crd-rules/versions.js";
import { checkSize } from "./size.js";
import type { Terms } from "./terms.js";

const SPEC_RULES = [...NAME_RULES, ...VERSION_LIST_RULES, selectableFieldsGoWithSchemas, conversionIsSound];
const VERSION_RULES = [...VERSION_BASICS, ...SUBRESOURCE_RULES, columnsAreSound, selectableFieldsAreSound];

async function checkSchemas(versions: readonly DecodedVersion[], flag: Reporter, terms: Terms): Promise<void> {
  const perVersion: Finding[][] = [];
  for (const { schema } of versions) {
    perVersion.push(schema.openAPIV3Schema ? await checkSchema(schema.openAPIV3Schema, terms) : []);
  }
  // Of schemas that differ only in keywords with empty values, the server judges the first alone.
  const firstRefused = perVersion.findIndex((findings) => findings.some(isError));
  const isOverlooked = firstRefused > 0 && sharesOneSchema(versions);
  perVersion.forEach((findings, index) => {
    const flagSchema = reporterAt(flag, ["spec", "versions", index, "schema", "openAPIV3Schema"]);
    for (const finding of findings)
      flagSchema(finding.code, isOverlooked ? { ...finding, severity: "warning" } : finding);
  });
}

/** `document` may be any JSON. The findings depend on nothing but it and the `terms`. */
export async function checkCrd(document: JsonObject, terms: Terms): Promise<Finding[]> {
  const findings: Finding[] = [];
  const flag = collectFindings(findings);
  const crd = decodeCrd(document, flag);
  // A value that could not be read is missing to the rules, which would only mislead.
  if (!crd || findings.some(isError)) return findings;

  metadataIsValid(crd, flag, terms);
  for (const rule of SPEC_RULES) rule(crd.spec, reporterAt(flag, ["spec"]), terms);
  for (const [index, version] of crd.spec.versions.entries()) {
    for (const rule of VERSION_RULES) rule(version, reporterAt(flag, ["spec", "versions", index]), terms);
  }
  await checkSchemas(crd.spec.versions, flag, terms);
  checkSize(document, crd, flag, terms);
  return findings;
}
