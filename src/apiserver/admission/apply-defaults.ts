// Upstream: apiextensions-apiserver/pkg/apiserver/schema/defaulting/algorithm.go Default
import { isJsonObject, type JsonObject, type JsonValue, mapMembers, ownValue } from "../../core/json.js";
import type { Schema } from "../../schema/crd.js";
import { mapChildValues } from "../../schema/walk.js";
import { decodeEmbedded } from "./embedded.js";

/** A copy, so that no object shares a part with its CRD. */
function defaultOf(schema: Schema): JsonValue {
  const { default: value = null } = schema;
  return typeof value === "object" ? decodeEmbedded(schema, structuredClone(value), [], []) : value;
}

function withAbsentFields({ properties = {} }: Schema, object: JsonObject): JsonObject {
  const absent = mapMembers(properties, (field, key) =>
    (field.default ?? null) !== null && ownValue(object, key) === undefined ? defaultOf(field) : undefined,
  );
  return Object.keys(absent).length > 0 ? { ...object, ...absent } : object;
}

/** Fills in absent fields, and nulls that are not allowed, from the outside in: a default gets defaults too. */
export function applyDefaults(schema: Schema, value: JsonValue): JsonValue {
  const present = value === null && schema.nullable !== true ? defaultOf(schema) : value;
  const filled = isJsonObject(present) ? withAbsentFields(schema, present) : present;
  return mapChildValues(schema, filled, (child) => applyDefaults(child.schema, child.value));
}
