import { isJsonObject, type JsonValue, ownValue } from "../../core/json.js";
import type { Schema } from "../../schema/crd.js";
import { mapChildValues } from "../../schema/walk.js";
import { decodeEmbedded } from "./embedded.js";

function defaultOf(schema: Schema): JsonValue {
  return decodeEmbedded(schema, schema.default ?? null, [], []);
}

/** Fills in absent fields, and nulls that are not allowed, from the outside in: a default gets defaults too. */
export function applyDefaults(schema: Schema, value: JsonValue): JsonValue {
  let filled = value === null && schema.nullable !== true ? defaultOf(schema) : value;
  if (isJsonObject(filled)) {
    const object = filled;
    const absent = Object.entries(schema.properties ?? {}).filter(
      ([key, property]) => (property.default ?? null) !== null && ownValue(object, key) === undefined,
    );
    filled = { ...object, ...Object.fromEntries(absent.map(([key, property]) => [key, defaultOf(property)])) };
  }
  return mapChildValues(schema, filled, (child) => applyDefaults(child.schema, child.value));
}
