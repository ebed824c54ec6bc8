// Upstream: apiextensions-apiserver/pkg/apiserver/schema/pruning/algorithm.go prune, skipPrune
// Upstream: apiextensions-apiserver/pkg/apiserver/schema/defaulting/prunenulls.go PruneNonNullableNullsWithoutDefaults
//
// What the server removes from a value as it reads it.
import { isJsonList, isJsonObject, type JsonValue, mapMembers } from "../../core/json.js";
import type { DocumentPath } from "../../core/path.js";
import { didYouMean } from "../../core/suggest.js";
import type { Schema } from "../../schema/crd.js";
import { RESOURCE_FIELDS } from "../../schema/keywords.js";
import { mapChildValues, memberSchemaOf } from "../../schema/walk.js";
import type { ValueFinding } from "../value-finding.js";
import { isEmbeddedResource } from "./resource-schema.js";

export function unknownField(parent: DocumentPath, key: string, known: readonly string[]): ValueFinding {
  const fix = didYouMean(key, known);
  return { code: "undeclared-field", at: [...parent, key], message: "is not a known field", fix };
}

/** Removes the fields that the schema does not have, and reports them. */
export function pruneUnknown(schema: Schema, value: JsonValue, at: DocumentPath, findings: ValueFinding[]): JsonValue {
  const preserves = schema["x-kubernetes-preserve-unknown-fields"] === true;
  if (isJsonList(value)) {
    // If a list preserves unknown fields, so do its items.
    const items = preserves ? { ...schema.items, "x-kubernetes-preserve-unknown-fields": true } : (schema.items ?? {});
    return value.map((item, index) => pruneUnknown(items, item, [...at, index], findings));
  }
  if (!isJsonObject(value)) return value;
  return mapMembers(value, (member, key) => {
    if (isEmbeddedResource(schema) && RESOURCE_FIELDS.includes(key)) return member;
    // `additionalProperties: true` keeps every key, but no field of the objects under them.
    const declared = memberSchemaOf(schema, key) ?? (schema.additionalProperties === undefined ? undefined : {});
    if (declared) return typeof member === "object" ? pruneUnknown(declared, member, [...at, key], findings) : member;
    if (preserves) return member;
    findings.push(unknownField(at, key, Object.keys(schema.properties ?? {})));
    return undefined;
  });
}

/** Removes the fields that are null, where the schema neither allows that nor has a default for it. */
export function pruneNulls(schema: Schema, value: JsonValue): JsonValue {
  const pruned = mapChildValues(schema, value, (child) => pruneNulls(child.schema, child.value));
  if (!isJsonObject(pruned) || !Object.values(pruned).includes(null)) return pruned;
  const keepsNull = (key: string): boolean => {
    const declared = memberSchemaOf(schema, key);
    return declared === undefined || declared.nullable === true || (declared.default ?? null) !== null;
  };
  return mapMembers(pruned, (member, key) => (member !== null || keepsNull(key) ? member : undefined));
}
