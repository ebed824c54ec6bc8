// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/v1/conversion.go Convert_v1_CustomResourceDefinitionSpec_To_apiextensions_CustomResourceDefinitionSpec
//
// The server keeps one copy of a part that is the same in every version, and looks for a schema only beside the
// selectable fields. So those two must both be shared, or neither.
import { canonicalText } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import type { DecodedVersion } from "../../../schema/decode/decode-crd.js";
import { childCursors, rootCursor, type SchemaCursor } from "../../../schema/walk.js";
import { hasFeature } from "../../features.js";
import type { SpecRule } from "../rule.js";

/** Keywords that hold schemas, which are compared on their own. */
const NESTING = new Set(["properties", "items", "allOf", "anyOf", "oneOf", "not"]);

/** Keywords whose empty list or map is the same to the server as none. */
const COLLECTION =
  /^(?:enum|required|definitions|dependencies|patternProperties|x-kubernetes-(?:validations|list-map-keys))$/;

function comparable(cursor: SchemaCursor): unknown {
  const own = Object.entries(cursor.schema).filter(([keyword, value]) => {
    if (keyword === "additionalProperties") return typeof value === "boolean";
    return COLLECTION.test(keyword) ? Object.keys(value as object).length > 0 : !NESTING.has(keyword);
  });
  return [cursor.steps, Object.fromEntries(own), childCursors(cursor).map(comparable)];
}

const schemaText = (schema: Schema = {}): string => canonicalText(comparable(rootCursor(schema)));

export function sharesOneSchema(versions: readonly DecodedVersion[]): boolean {
  return new Set(versions.map(({ schema }) => schemaText(schema.openAPIV3Schema))).size === 1;
}

/** If the schemas differ only in empty collections, the server checks each version against the first one's. */
export function withSharedSchema(versions: readonly DecodedVersion[]): readonly DecodedVersion[] {
  const [first] = versions;
  const hasEmptyCollection = ({ schema }: DecodedVersion): boolean =>
    Object.entries(schema.openAPIV3Schema ?? {}).some(
      ([key, value]) => COLLECTION.test(key) && Object.keys(value as object).length === 0,
    );
  const isShared = first && versions.some(hasEmptyCollection) && sharesOneSchema(versions);
  return isShared ? versions.map((version) => ({ ...version, schema: first.schema })) : versions;
}

export const selectableFieldsSharedLikeSchemas: SpecRule = ({ versions }, report, _vocabulary, release) => {
  if (!hasFeature(release, "selectableFields")) return;
  const index = versions.findIndex(({ selectableFields = [] }) => selectableFields.length > 0);
  if (index === -1 || versions.length === 1) return;
  const sharesFields = new Set(versions.map(({ selectableFields = [] }) => canonicalText(selectableFields))).size === 1;
  if (sharesFields === sharesOneSchema(versions)) return;
  const [same, different] = sharesFields ? ["selectable fields", "schemas"] : ["schema", "selectable fields"];
  report("bad-selectable-field", {
    at: ["versions", index, "selectableFields"],
    message: `The server refuses a CRD whose versions all have the same ${same}, but different ${different}.`,
    fix: sharesFields
      ? "Make the versions' selectable fields differ, if only in their order, or make the schemas the same."
      : "Give each version the same selectable fields, or make the schemas differ, if only in a description.",
  });
};
