// Writes the `DefaultsTree` of a version, from which a validator's result knows that a defaulted field is present.
import { storageVersionFor } from "../../apiserver/admission/storage.js";
import { ownValue } from "../../core/json.js";
import type { Crd, CrdVersion, Schema } from "../../schema/crd.js";
import { elementSchemaOf, fieldNames, memberSchemaOf } from "../../schema/walk.js";
import { stringLiteral, typeKey } from "./syntax.js";

/** `stored` is the same node in the storage version. A default that the storage version prunes does not count. */
function treeOf(schema: Schema | undefined, stored: Schema | undefined): string | undefined {
  if (!schema || !stored) return undefined;
  const fields = fieldNames(schema)
    .sort()
    .map((name) => ({ name, own: ownValue(schema.properties, name), kept: memberSchemaOf(stored, name) }));
  const defaulted = fields.filter(({ own, kept }) => kept && (own?.default ?? null) !== null);
  const nested = fields.flatMap(({ name, own, kept }) => {
    const tree = treeOf(own, kept);
    return tree === undefined ? [] : [`${typeKey(name)}: ${tree}`];
  });
  const each = treeOf(elementSchemaOf(schema), elementSchemaOf(stored));
  const members = [
    ...(defaulted.length > 0 ? [`defaulted: ${defaulted.map(({ name }) => stringLiteral(name)).join(" | ")}`] : []),
    ...(nested.length > 0 ? [`fields: { ${nested.join("; ")} }`] : []),
    ...(each === undefined ? [] : [`each: ${each}`]),
  ];
  return members.length > 0 ? `{ ${members.join("; ")} }` : undefined;
}

/** Returns undefined for a version without defaults. */
export function defaultsType(crd: Crd, version: CrdVersion): string | undefined {
  return treeOf(version.schema.openAPIV3Schema, storageVersionFor(crd, version).schema.openAPIV3Schema);
}
