// A schema prepared for conversion: what each node can hold, worked out once, when the conversion is defined.
import { applyDefaults } from "../../apiserver/admission/apply-defaults.js";
import {
  isJsonList,
  isJsonNumber,
  isJsonObject,
  isWhole,
  type JsonValue,
  ownValue,
  setMember,
} from "../../core/json.js";
import { type DocumentPath, EACH, type FieldPath } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import { EMBEDDED, INT_OR_STRING, LIST_MAP_KEYS, LIST_TYPE, PRESERVE } from "../../schema/keywords.js";
import { elementSchemaOf } from "../../schema/walk.js";
import { type Members } from "./values.js";

export interface SchemaLayout {
  readonly schema: Schema;
  readonly fields: ReadonlyMap<string, SchemaLayout>;
  /** The items of a list, or the members of an object that are not among its fields. Without it they are pruned. */
  readonly element: SchemaLayout | undefined;
  /** The fields that identify an item of a list. */
  readonly keys: readonly string[];
  /** The fields that have a default, each with the value that the server fills in. */
  readonly defaults: readonly (readonly [string, JsonValue])[];
  readonly hasDefaultsWithin: boolean;
}

/** A value that the server stores as it comes. */
export const ANYTHING: SchemaLayout = {
  schema: {},
  fields: new Map(),
  get element() {
    return ANYTHING;
  },
  keys: [],
  defaults: [],
  hasDefaultsWithin: false,
};

const TEXT_MAP: Schema = { type: "object", additionalProperties: { type: "string" } };

/** Of an object's own metadata, a conversion may change only these two. */
const METADATA: Schema = { type: "object", properties: { labels: TEXT_MAP, annotations: TEXT_MAP } };

const RESOURCE_SHAPES = ["apiVersion", "kind", "metadata"].map((name) => [name, ANYTHING] as const);

export function mapKeysOf(schema: Schema): readonly string[] {
  return schema[LIST_TYPE] === "map" ? (schema[LIST_MAP_KEYS] ?? []) : [];
}

/** Returns the keys of a list that has none in its own schema. */
export type BorrowKeys = (path: FieldPath) => readonly string[];

function elementLayout(schema: Schema, path: FieldPath, borrowKeys: BorrowKeys): SchemaLayout | undefined {
  const element = elementSchemaOf(schema);
  // If a list preserves unknown fields, so do its items.
  const inherits = schema.type === "array" && schema[PRESERVE];
  if (element) return layoutOf(inherits ? { ...element, [PRESERVE]: true } : element, [...path, EACH], borrowKeys);
  // `additionalProperties: true` keeps every key, but no field of the objects under them.
  if (schema.additionalProperties === true) return layoutOf({}, path, borrowKeys);
  return schema[PRESERVE] ? ANYTHING : undefined;
}

function layoutOf(schema: Schema, path: FieldPath, borrowKeys: BorrowKeys): SchemaLayout {
  const properties = Object.entries(schema.properties ?? {});
  const fields = new Map([
    ...properties.map(([name, field]) => [name, layoutOf(field, [...path, name], borrowKeys)] as const),
    ...(schema[EMBEDDED] ? RESOURCE_SHAPES : []),
  ]);
  const element = elementLayout(schema, path, borrowKeys);
  const defaults = properties.flatMap(([name, field]) =>
    (field.default ?? null) === null ? [] : [[name, applyDefaults(field, field.default ?? null)] as const],
  );
  const ownKeys = mapKeysOf(schema);
  return {
    schema,
    fields,
    element,
    keys: schema.type === "array" && ownKeys.length === 0 ? borrowKeys(path) : ownKeys,
    defaults,
    hasDefaultsWithin: defaults.length > 0 || [...fields.values(), element].some((each) => each?.hasDefaultsWithin),
  };
}

/** The layout of an object's body: all of it but `apiVersion`, `kind` and the metadata that the server owns. */
export function bodyLayout(root: Schema, borrowKeys: BorrowKeys = () => []): SchemaLayout {
  const properties = Object.entries(root.properties ?? {}).filter(([name]) => name !== "apiVersion" && name !== "kind");
  const body = { ...root, [EMBEDDED]: false, properties: { ...Object.fromEntries(properties), metadata: METADATA } };
  return { ...layoutOf(body, [], borrowKeys), schema: root };
}

export function memberLayout(layout: SchemaLayout, key: string): SchemaLayout | undefined {
  return layout.fields.get(key) ?? layout.element;
}

/** A list without an item schema keeps its items, and uses its own layout for them. */
export function itemLayout(layout: SchemaLayout): SchemaLayout {
  return layout.element ?? layout;
}

export function layoutAt(root: SchemaLayout, path: FieldPath): SchemaLayout | undefined {
  return path.reduce<SchemaLayout | undefined>((layout, step) => {
    if (layout === undefined || step === EACH) return layout?.element;
    return typeof step === "string" && layout.schema.type !== "array" ? memberLayout(layout, step) : undefined;
  }, root);
}

/** Whether the value has the JSON type that the layout asks for. What is inside it does not count. */
export function hasType({ schema }: SchemaLayout, value: JsonValue): boolean {
  const { type } = schema;
  if (value === null) return schema.nullable === true || (type === undefined && !schema[INT_OR_STRING]);
  if (type === "integer" || schema[INT_OR_STRING])
    return isJsonNumber(value) ? isWhole(value) : type !== "integer" && typeof value === "string";
  if (type === "array") return isJsonList(value);
  if (type === "object") return isJsonObject(value);
  return type === "number" ? isJsonNumber(value) : type === undefined || typeof value === type;
}

/** The value as the server would default it. It is the same object if no default applies, which is usual. */
export function withDefaults(layout: SchemaLayout | undefined, value: JsonValue): JsonValue {
  if (!layout?.hasDefaultsWithin) return value;
  if (isJsonList(value)) {
    const items = value.map((item) => withDefaults(layout.element, item));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (!isJsonObject(value)) return value;
  let copy: Members | undefined;
  for (const [key, member = null] of Object.entries(value)) {
    const filled = withDefaults(memberLayout(layout, key), member);
    if (filled !== member) setMember((copy ??= { ...value }), key, filled);
  }
  for (const [key, filled] of layout.defaults) {
    if (ownValue(value, key) === undefined) setMember((copy ??= { ...value }), key, filled);
  }
  return copy ?? value;
}

/** Changes each value that the layout declares, innermost first. The result shares the parts that stay the same. */
export function mapValuesIn(
  root: SchemaLayout,
  whole: JsonValue,
  change: (value: JsonValue, layout: SchemaLayout, path: DocumentPath) => JsonValue,
): JsonValue {
  const path: (string | number)[] = [];

  function visitAt(step: string | number, layout: SchemaLayout | undefined, value: JsonValue): JsonValue {
    if (!layout || layout === ANYTHING) return value;
    path.push(step);
    const result = visit(layout, value);
    path.pop();
    return result;
  }

  function visit(layout: SchemaLayout, value: JsonValue): JsonValue {
    if (isJsonList(value)) {
      const items = value.map((item, index) => visitAt(index, layout.element, item));
      return change(items.every((item, index) => item === value[index]) ? value : items, layout, path);
    }
    if (!isJsonObject(value)) return change(value, layout, path);
    let copy: Members | undefined;
    for (const key of Object.keys(value)) {
      const member = value[key];
      const changed = member === undefined ? member : visitAt(key, memberLayout(layout, key), member);
      if (changed !== member) setMember((copy ??= { ...value }), key, changed ?? null);
    }
    return change(copy ?? value, layout, path);
  }

  return visit(root, whole);
}
