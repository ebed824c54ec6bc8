// From schema nodes to the schema that is written.
import type { Schema } from "../../model/crd.js";
import {
  canonicalText,
  isJsonList,
  isJsonObject,
  ownValue,
  present,
  type JsonObject,
  type JsonValue,
} from "../../model/json.js";
import { compareText } from "../../model/order.js";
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
  return present(Object.fromEntries([...Object.entries(schema), ...merged]));
}

/** Conditions that must all hold, as keywords beside those in `schema`. */
function withAllOf(schema: Schema, conditions: readonly Schema[]): Schema {
  const [only] = conditions;
  if (!only) return schema;
  const standsAlone = conditions.length === 1 && Object.keys(only).join() === "anyOf" && schema.anyOf === undefined;
  return standsAlone ? { ...schema, ...only } : { ...schema, allOf: [...(schema.allOf ?? []), ...conditions] };
}

function ownKeywords(node: SchemaNode): Schema {
  const keywords: Schema = Object.fromEntries([...node.keywords].map(([keyword, { value }]) => [keyword, value]));
  const patterns = node.patterns.map(({ value }) => ({ pattern: value }));
  // Beside a plain enum the server refuses null, but it does not run allOf on null.
  const hidesEnum = keywords.nullable === true && keywords.enum !== undefined;
  const conditions = [
    ...(patterns.length > 1 ? patterns : []),
    ...(hidesEnum ? [{ enum: keywords.enum }] : []),
    ...node.constraints.map(({ value }) => value),
  ];
  const direct = { ...keywords, ...(patterns.length === 1 && patterns[0]), ...(hidesEnum && { enum: undefined }) };
  const hasRawAnyOf = node.fragments.some(({ value }) => value.anyOf !== undefined);
  return hasRawAnyOf && conditions.length > 0 ? { ...direct, allOf: conditions } : withAllOf(direct, conditions);
}

/** A writer gives one object for one node, so a type that many fields use is converted once. */
export function schemaWriter(reword: Reword): (node: SchemaNode) => Schema {
  const written = new WeakMap<SchemaNode, Schema>();
  const write = (node: SchemaNode): Schema => {
    const known = written.get(node);
    if (known) return known;
    const own = ownKeywords(node);
    const fields = [...(node.properties ?? [])];
    const required = fields.filter(([, field]) => field.required.value).map(([name]) => name);
    const plain = present<Schema>({
      ...own,
      description: (own.description && reword(own.description)) || undefined,
      properties:
        fields.length > 0 ? Object.fromEntries(fields.map(([name, field]) => [name, write(field.schema)])) : undefined,
      required: required.length > 0 ? required.sort(compareText) : undefined,
      items: node.items && write(node.items),
      additionalProperties: node.values && write(node.values),
      "x-kubernetes-validations": node.rules.length > 0 ? node.rules.map(({ value }) => value) : undefined,
    });
    const schema = node.fragments.reduce<JsonObject>((merged, { value }) => mergeFragment(merged, value), plain);
    written.set(node, schema);
    return schema;
  };
  return write;
}

const withoutProse = schemaWriter(() => "");

/** Equal for two nodes that differ in descriptions at most. */
export function meaningOf(node: SchemaNode): string {
  return canonicalText(withoutProse(node));
}

const asWritten = schemaWriter((description) => description);

/** Equal only for two nodes that are written alike. */
export function textOf(node: SchemaNode): string {
  return canonicalText(asWritten(node));
}
