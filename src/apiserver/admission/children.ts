// Pairs the parts of a value with the parts of its schema.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, ownValue } from "../../core/json.js";
import type { Schema } from "../../schema/crd.js";
import { oldItemFinder } from "../old-values.js";

export interface Child {
  readonly step: string | number;
  readonly value: JsonValue;
  readonly schema: Schema;
}

export function membersOf(object: JsonObject): [string, JsonValue][] {
  return Object.entries(object).filter((entry): entry is [string, JsonValue] => entry[1] !== undefined);
}

export function memberSchema(schema: Schema, key: string): Schema | undefined {
  const { properties, additionalProperties } = schema;
  return ownValue(properties, key) ?? (typeof additionalProperties === "object" ? additionalProperties : undefined);
}

/** The items or members for which there is a schema. */
export function childrenOf(schema: Schema, value: JsonValue): Child[] {
  const { items } = schema;
  if (isJsonList(value)) return items ? value.map((item, step) => ({ step, value: item, schema: items })) : [];
  if (!isJsonObject(value)) return [];
  return membersOf(value).flatMap(([step, member]) => {
    const declared = memberSchema(schema, step);
    return declared ? [{ step, value: member, schema: declared }] : [];
  });
}

/** Finds each child's old value: a member by its name, and an item by its keys. */
export function counterparts(schema: Schema, old: JsonValue | undefined): (child: Child) => JsonValue | undefined {
  if (isJsonObject(old)) return ({ step }) => (typeof step === "string" ? ownValue(old, step) : undefined);
  const oldItem = oldItemFinder(schema, old);
  return ({ value }) => oldItem(value);
}

/** A copy in which `change` has replaced each item or member that has a schema. */
export function mapChildren(schema: Schema, value: JsonValue, change: (child: Child) => JsonValue): JsonValue {
  const children = childrenOf(schema, value);
  if (children.length === 0) return value;
  if (!isJsonObject(value)) return children.map(change);
  return { ...value, ...Object.fromEntries(children.map((child) => [child.step, change(child)])) };
}

/** The schema of a resource, whose `apiVersion`, `kind` and `metadata` need no declaration. */
export function asResource(schema: Schema): Schema {
  return { ...schema, "x-kubernetes-embedded-resource": true };
}

export function isResource(schema: Schema): boolean {
  return schema["x-kubernetes-embedded-resource"] === true;
}
