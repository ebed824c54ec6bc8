// Upstream: apiextensions-apiserver/pkg/apiserver/schema/cel/model/schemas.go WithTypeAndObjectMeta
// Upstream: apiserver/pkg/cel/common/schemas.go SchemaDeclType
//
// What rules can see of a schema, and how small its values can be. The compiler needs this without loading CEL.
import { Buffer } from "node:buffer";
import { ownValue } from "../core/json.js";
import { DEFAULT_RELEASE } from "../core/release.js";
import type { Schema } from "../schema/crd.js";
import { EMBEDDED } from "../schema/keywords.js";
import { elementSchemaOf } from "../schema/walk.js";
import { hasFeature } from "./features.js";

const LONGEST_NAME = 253;

/** Rules cannot see a value without a type, nor a list or map of such values. */
export function isTyped(schema: Schema): boolean {
  if (schema["x-kubernetes-int-or-string"]) return true;
  const element = elementSchemaOf(schema);
  return element ? isTyped(element) : Boolean(schema.type) && schema.type !== "array";
}

/**
 * Rules can read a resource's apiVersion, kind, metadata.name and metadata.generateName. Unless the schema declares all
 * four as strings, the server replaces what it does declare.
 */
export function withResourceFields(schema: Schema, release = DEFAULT_RELEASE): Schema {
  const { apiVersion, kind, metadata } = schema.properties ?? {};
  const declared = [apiVersion, kind, metadata?.properties?.name, metadata?.properties?.generateName];
  if (declared.every((field) => field?.type === "string")) return schema;
  const text: Schema = { type: "string" };
  const atMost = (longest: number, { maxLength = longest }: Schema = {}): Schema =>
    hasFeature(release, "boundedNames") ? { ...text, maxLength: Math.min(longest, Number(maxLength)) } : text;
  const name = atMost(LONGEST_NAME, metadata?.properties?.name);
  const generateName = atMost(LONGEST_NAME - 1, metadata?.properties?.generateName);
  const names: Schema = { type: "object", properties: { name, generateName } };
  return { ...schema, properties: { ...schema.properties, apiVersion: text, kind: text, metadata: names } };
}

/** The fewest bytes that the server allows for a time in JSON, by its format. */
const SHORTEST_TIMES: Readonly<Record<string, number>> = { duration: 3, date: 12, "date-time": 21 };

/** The length of the shortest valid JSON, as the server estimates it. */
export function fewestBytesOf(written: Schema, isResource = written[EMBEDDED] === true): number {
  const schema = isResource ? withResourceFields(written) : written;
  if (schema["x-kubernetes-int-or-string"]) return 1;
  if (elementSchemaOf(schema)) return 2;
  if (schema.type === "integer" || schema.type === "number") return 1;
  if (schema.type === "boolean") return 4;
  if (schema.type === "string") return ownValue(SHORTEST_TIMES, schema.format ?? "") ?? 2;
  let bytes = 2;
  for (const name of new Set(schema.required)) {
    const field = ownValue(schema.properties, name);
    if (field && isTyped(field) && (field.default ?? null) === null)
      bytes += Buffer.byteLength(name) + fewestBytesOf(field) + 4;
  }
  return bytes;
}
