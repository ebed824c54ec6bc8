// What the server removes from a value as it reads it.
import { isJsonList, isJsonObject, type JsonValue } from "../../core/json.js";
import type { DocumentPath } from "../../core/path.js";
import { didYouMean } from "../../core/suggest.js";
import type { Schema } from "../../schema/crd.js";
import { RESOURCE_FIELDS } from "../../schema/keywords.js";
import { isResource, mapChildren, memberSchema, membersOf } from "./children.js";
import type { Problem } from "./problem.js";

export function unknownField(parent: DocumentPath, key: string, known: readonly string[]): Problem {
  const fix = didYouMean(key, known);
  return { kind: "unknown-field", at: [...parent, key], says: "is not a known field", fix };
}

/** Removes the fields that the schema does not have, and reports them. */
export function pruneUnknown(schema: Schema, value: JsonValue, at: DocumentPath, problems: Problem[]): JsonValue {
  const preserves = schema["x-kubernetes-preserve-unknown-fields"] === true;
  if (isJsonList(value)) {
    // A list hands its leave to keep unknown fields on to its items.
    const items = preserves ? { ...schema.items, "x-kubernetes-preserve-unknown-fields": true } : (schema.items ?? {});
    return value.map((item, index) => pruneUnknown(items, item, [...at, index], problems));
  }
  if (!isJsonObject(value)) return value;
  const kept = membersOf(value).flatMap(([key, member]): [string, JsonValue][] => {
    if (isResource(schema) && RESOURCE_FIELDS.includes(key)) return [[key, member]];
    // `additionalProperties: true` keeps every key, but no field of the objects under them.
    const declared = memberSchema(schema, key) ?? (schema.additionalProperties === undefined ? undefined : {});
    if (declared) return [[key, pruneUnknown(declared, member, [...at, key], problems)]];
    if (preserves) return [[key, member]];
    problems.push(unknownField(at, key, Object.keys(schema.properties ?? {})));
    return [];
  });
  return Object.fromEntries(kept);
}

/** Removes the fields that are null, where the schema neither allows that nor has a default for it. */
export function pruneNulls(schema: Schema, value: JsonValue): JsonValue {
  const pruned = mapChildren(schema, value, (child) => pruneNulls(child.schema, child.value));
  if (!isJsonObject(pruned) || !Object.values(pruned).includes(null)) return pruned;
  const keepsNull = (key: string): boolean => {
    const declared = memberSchema(schema, key);
    return declared === undefined || declared.nullable === true || (declared.default ?? null) !== null;
  };
  return Object.fromEntries(membersOf(pruned).filter(([key, member]) => member !== null || keepsNull(key)));
}
