// From schema nodes to the schema that is written.
import {
  canonicalText,
  isJsonList,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  ownValue,
  setMember,
  withoutUndefined,
} from "../../../core/json.js";
import { compareText } from "../../../core/order.js";
import type { Schema } from "../../../schema/crd.js";
import type { SchemaNode } from "../../model/resolved.js";

/** Changes a description, or drops it by giving the empty string. */
export type Reword = (description: string) => string;

const APPENDED = new Set(["allOf", "x-kubernetes-validations"]);
const DATA = new Set(["default", "example"]);

function mergeFragment(schema: JsonObject, fragment: JsonObject, areKeywords = true): JsonObject {
  const merged = Object.entries(fragment).map(([key, added]): [string, JsonValue | undefined] => {
    const current = ownValue(schema, key);
    if (isJsonObject(current) && isJsonObject(added) && !(areKeywords && DATA.has(key))) {
      return [key, mergeFragment(current, added, !areKeywords || key !== "properties")];
    }
    if (areKeywords && added === null && !DATA.has(key)) return [key, undefined];
    if (!areKeywords || !isJsonList(added)) return [key, added];
    const earlier = isJsonList(current) ? current : [];
    if (key === "required")
      return [
        key,
        [...new Set([...earlier, ...added])].sort((a, b) => compareText(canonicalText(a), canonicalText(b))),
      ];
    return [key, APPENDED.has(key) ? [...earlier, ...added] : added];
  });
  return withoutUndefined(Object.fromEntries([...Object.entries(schema), ...merged]));
}

type Draft = { -readonly [Key in keyof Schema]: Schema[Key] };

/** This runs for every node, so for speed it changes one object and does not copy it. */
function ownKeywords(node: SchemaNode): Draft {
  const schema: Draft = {};
  for (const [keyword, { value }] of node.keywords) (schema as Record<string, JsonValue>)[keyword] = value;
  if (node.rules.length > 0) schema["x-kubernetes-validations"] = node.rules.map(({ value }) => value);

  const conditions: Schema[] = [];
  for (const { value } of node.patterns) {
    if (node.patterns.length === 1) schema.pattern = value;
    else conditions.push({ pattern: value });
  }
  // Beside a plain enum the server refuses null, but it does not run allOf on null.
  if (schema.nullable && schema.enum) {
    conditions.push({ enum: schema.enum });
    delete schema.enum;
  }
  for (const { value } of node.constraints) conditions.push(value);

  const [only] = conditions;
  if (!only) return schema;
  const isAnyOfFree = !schema.anyOf && node.fragments.every(({ value }) => value.anyOf === undefined);
  if (isAnyOfFree && conditions.length === 1 && Object.keys(only).join() === "anyOf") schema.anyOf = only.anyOf;
  else schema.allOf = conditions;
  return schema;
}

/** A writer gives one object for one node, so a type that many fields use is converted once. */
export function schemaWriter(reword: Reword): (node: SchemaNode) => Schema {
  const written = new WeakMap<SchemaNode, Schema>();
  const write = (node: SchemaNode): Schema => {
    const known = written.get(node);
    if (known) return known;
    const plain = ownKeywords(node);
    if (plain.description !== undefined) plain.description = reword(plain.description);
    if (plain.description === "") delete plain.description;
    if (node.properties?.size) {
      const properties: Record<string, Schema> = {};
      const required: string[] = [];
      for (const [name, field] of node.properties) {
        setMember(properties, name, write(field.schema));
        if (field.required.value) required.push(name);
      }
      plain.properties = properties;
      if (required.length > 0) plain.required = required.sort(compareText);
    }
    if (node.items) plain.items = write(node.items);
    if (node.values) plain.additionalProperties = write(node.values);
    const schema = node.fragments.reduce<JsonObject>((merged, { value }) => mergeFragment(merged, value), plain);
    written.set(node, schema);
    return schema;
  };
  return write;
}

// This writer lives as long as the process, but its cache is weak, so it keeps nothing after a run.
export const withoutProse = schemaWriter(() => "");

/** Returns the same text for two nodes that differ only in their descriptions. */
export function meaningOf(node: SchemaNode): string {
  return canonicalText(withoutProse(node));
}

export const asWritten = schemaWriter((description) => description);

/** Returns the same text only for two nodes whose schemas are identical. */
export function textOf(node: SchemaNode): string {
  return canonicalText(asWritten(node));
}
