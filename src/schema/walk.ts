// Traversal of a schema: alone (`visitSchema`, `mapSchema`), or together with a value (`childValues`).
import {
  isJsonList,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  mapMembers,
  ownValue,
  withoutUndefined,
} from "../core/json.js";
import { type DocumentPath, EACH, type FieldPath } from "../core/path.js";
import type { Schema } from "./crd.js";
import { EMBEDDED, RESOURCE_FIELDS } from "./keywords.js";

export type Junctor = "allOf" | "anyOf" | "oneOf" | "not";

/** A schema node, and its position in the root schema. */
export interface SchemaCursor {
  readonly schema: Schema;
  readonly parent?: SchemaCursor;
  /** The keys that lead here from the parent. */
  readonly steps: DocumentPath;
  /** The outermost `allOf`, `anyOf`, `oneOf` or `not` around it. Such a node checks values, but declares nothing. */
  readonly junctor?: Junctor;
}

/** Returns undefined for a boolean, or for the list of schemas that an invalid CRD may have as its `items`. */
export function asSchema(value: Schema | boolean | undefined): Schema | undefined {
  return isJsonObject(value) ? value : undefined;
}

export function fieldNames({ properties = {} }: Schema): string[] {
  return Object.keys(properties);
}

/** The schema of a map's values. */
export function valueSchemaOf({ additionalProperties }: Schema): Schema | undefined {
  return asSchema(additionalProperties);
}

/** The schema of a list's items, or of a map's values. */
export function elementSchemaOf(schema: Schema): Schema | undefined {
  return schema.type === "array" ? schema.items : valueSchemaOf(schema);
}

/** The schema of an object's field, or of a map's entry. */
export function memberSchemaOf(schema: Schema, key: string): Schema | undefined {
  return ownValue(schema.properties, key) ?? valueSchemaOf(schema);
}

export function rootCursor(schema: Schema): SchemaCursor {
  return { schema, steps: [] };
}

/** The node of the field `name`, whose schema is `schema`. */
export function fieldCursor(parent: SchemaCursor, name: string, schema: Schema): SchemaCursor {
  return { schema, parent, steps: ["properties", name], junctor: parent.junctor };
}

/** The node of a list's items, or of a map's values. Without a `keyword`, the parent's type decides which. */
export function elementCursor(
  parent: SchemaCursor,
  keyword: "items" | "additionalProperties" = parent.schema.type === "array" ? "items" : "additionalProperties",
): SchemaCursor | undefined {
  const schema = asSchema(parent.schema[keyword]);
  return schema && { schema, parent, steps: [keyword], junctor: parent.junctor };
}

/** Fields come sorted, so that the findings do not depend on the order of keys. */
export function childCursors(parent: SchemaCursor): SchemaCursor[] {
  const { schema } = parent;
  const children: SchemaCursor[] = [];
  const add = (child: Schema | undefined, steps: DocumentPath, junctor?: Junctor): void => {
    if (child) children.push({ schema: child, parent, steps, junctor: parent.junctor ?? junctor });
  };
  for (const name of fieldNames(schema).sort()) add(schema.properties?.[name], ["properties", name]);
  add(asSchema(schema.items), ["items"]);
  add(valueSchemaOf(schema), ["additionalProperties"]);
  for (const junctor of ["allOf", "anyOf", "oneOf"] as const) {
    schema[junctor]?.forEach((branch, index) => add(branch, [junctor, index], junctor));
  }
  add(schema.not, ["not"], "not");
  return children;
}

/** The declared fields of an object, sorted by name. */
export function fieldCursors(parent: SchemaCursor): [name: string, cursor: SchemaCursor][] {
  return childCursors(parent).flatMap((child) =>
    child.steps[0] === "properties" ? [[String(child.steps[1]), child]] : [],
  );
}

/** Calls `visitor` on every node, parents first. Where it returns `false`, the node's children are not visited. */
export function visitSchema(root: Schema, visitor: (cursor: SchemaCursor) => unknown): void {
  const visit = (cursor: SchemaCursor): void => {
    if (visitor(cursor) !== false) childCursors(cursor).forEach(visit);
  };
  visit(rootCursor(root));
}

/** Every node, parents first. */
export function cursorsIn(root: Schema): SchemaCursor[] {
  const cursors: SchemaCursor[] = [];
  visitSchema(root, (cursor) => cursors.push(cursor));
  return cursors;
}

/** The schema with `change` made to each of its nodes, innermost first. */
export function mapSchema(schema: Schema, change: (node: Schema) => Schema): Schema {
  const { properties, items, additionalProperties: values, not, allOf, anyOf, oneOf } = schema;
  const rewrite = (child: Schema): Schema => mapSchema(child, change);
  const fields = properties && Object.entries(properties).map(([name, each]) => [name, rewrite(each)] as const);
  const node = {
    ...schema,
    properties: fields && Object.fromEntries(fields),
    items: items && rewrite(items),
    additionalProperties: isJsonObject(values) ? rewrite(values) : values,
    not: not && rewrite(not),
    allOf: allOf?.map(rewrite),
    anyOf: anyOf?.map(rewrite),
    oneOf: oneOf?.map(rewrite),
  };
  return change(withoutUndefined(node));
}

/** The nodes from the root down to this one, both included. */
export function ancestorsOf(cursor: SchemaCursor): SchemaCursor[] {
  return cursor.parent ? [...ancestorsOf(cursor.parent), cursor] : [cursor];
}

/** The keys that lead from the root schema to the node. */
export function documentPathOf(cursor: SchemaCursor): DocumentPath {
  return ancestorsOf(cursor).flatMap(({ steps }) => steps);
}

/** The field of a custom resource that the node is about. */
export function fieldPathOf(cursor: SchemaCursor): FieldPath {
  return ancestorsOf(cursor).flatMap(({ steps: [keyword, name] }): FieldPath => {
    if (keyword === "properties") return [String(name)];
    return keyword === "items" || keyword === "additionalProperties" ? [EACH] : [];
  });
}

/** Whether the node is the root or an embedded resource. */
export function isResource({ parent, schema }: SchemaCursor): boolean {
  return !parent || schema[EMBEDDED] === true;
}

/** Whether the node is the `apiVersion`, `kind` or `metadata` of a resource. */
export function isMetaField({ parent, steps: [keyword, name] }: SchemaCursor): boolean {
  const isMetaName = RESOURCE_FIELDS.includes(String(name));
  return keyword === "properties" && isMetaName && parent !== undefined && isResource(parent);
}

/** An item or a member of a value, with the schema that describes it. */
export interface ChildValue {
  readonly step: string | number;
  readonly value: JsonValue;
  readonly schema: Schema;
}

/** The entries of an object, without those that are `undefined`. */
export function membersOf(object: JsonObject): [string, JsonValue][] {
  return Object.entries(object).filter((entry): entry is [string, JsonValue] => entry[1] !== undefined);
}

/** The items or members of `value` for which there is a schema, in the value's order. */
export function childValues(schema: Schema, value: JsonValue): ChildValue[] {
  const { items } = schema;
  if (isJsonList(value)) return items ? value.map((item, step) => ({ step, value: item, schema: items })) : [];
  if (!isJsonObject(value)) return [];
  const children: ChildValue[] = [];
  for (const step of Object.keys(value)) {
    const member = value[step];
    const declared = memberSchemaOf(schema, step);
    if (declared && member !== undefined) children.push({ step, value: member, schema: declared });
  }
  return children;
}

/** A copy of `value` in which `change` has replaced each item or member that has a schema. */
export function mapChildValues(schema: Schema, value: JsonValue, change: (child: ChildValue) => JsonValue): JsonValue {
  const { items } = schema;
  if (isJsonList(value)) return items ? value.map((item, step) => change({ step, value: item, schema: items })) : value;
  if (!isJsonObject(value)) return value;
  return mapMembers(value, (member, step) => {
    const declared = memberSchemaOf(schema, step);
    return declared ? change({ step, value: member, schema: declared }) : member;
  });
}
