// What Kubernetes 1.34 says when it is asked to create a CRD, with strict field validation.
import type { JsonObject } from "../model/json.js";
import { checkSchema } from "./check-schema.js";
import { columnsAreSound } from "./crd-rules/columns.js";
import { conversionIsSound } from "./crd-rules/conversion.js";
import { metadataIsValid } from "./crd-rules/metadata.js";
import { NAME_RULES } from "./crd-rules/names.js";
import { selectableFieldsAreSound } from "./crd-rules/selectable-fields.js";
import { selectableFieldsGoWithSchemas } from "./crd-rules/shared-parts.js";
import { SUBRESOURCE_RULES } from "./crd-rules/subresources.js";
import { VERSION_BASICS, VERSION_LIST_RULES } from "./crd-rules/versions.js";
import { decodeCrd } from "./decode/decode-crd.js";
import { collectingInto, flagWithin, isError, type CrdFinding } from "./finding.js";
import { checkSize } from "./size.js";
import type { Terms } from "./terms.js";

const SPEC_RULES = [...NAME_RULES, ...VERSION_LIST_RULES, selectableFieldsGoWithSchemas, conversionIsSound];
const VERSION_RULES = [...VERSION_BASICS, ...SUBRESOURCE_RULES, columnsAreSound, selectableFieldsAreSound];

/** `document` may be any JSON. The findings depend on nothing but it and the `terms`. */
export async function checkCrd(document: JsonObject, terms: Terms): Promise<CrdFinding[]> {
  const findings: CrdFinding[] = [];
  const flag = collectingInto(findings);
  const crd = decodeCrd(document, flag);
  // A value that could not be read is missing to the rules, which would only mislead.
  if (!crd || findings.some(isError)) return findings;

  metadataIsValid(crd, flag, terms);
  for (const rule of SPEC_RULES) rule(crd.spec, flagWithin(flag, ["spec"]), terms);
  for (const [index, version] of crd.spec.versions.entries()) {
    const flagVersion = flagWithin(flag, ["spec", "versions", index]);
    for (const rule of VERSION_RULES) rule(version, flagVersion, terms);
    const root = version.schema.openAPIV3Schema;
    const flagSchema = flagWithin(flagVersion, ["schema", "openAPIV3Schema"]);
    for (const finding of root ? await checkSchema(root, terms) : []) flagSchema(finding.code, finding);
  }
  checkSize(document, crd, flag, terms);
  return findings;
}
