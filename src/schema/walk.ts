// The one walk over a schema.
import { elementPath, propertyPath } from "../core/field-path.js";
import { isJsonObject, withoutUndefined } from "../core/json.js";
import type { DocumentPath } from "../core/path.js";
import type { Schema } from "./crd.js";
import { EMBEDDED, RESOURCE_FIELDS } from "./keywords.js";

export type Junctor = "allOf" | "anyOf" | "oneOf" | "not";

/** A schema node, and where it stands. */
export interface SchemaCursor {
  readonly schema: Schema;
  readonly parent?: SchemaCursor;
  /** The keys that lead here from the parent. */
  readonly steps: DocumentPath;
  /** The outermost `allOf`, `anyOf`, `oneOf` or `not` around it. Such a node checks values, but declares nothing. */
  readonly junctor?: Junctor;
}

/** Not a list of schemas, and not a boolean. */
export function asSchema(value: Schema | boolean | undefined): Schema | undefined {
  return isJsonObject(value) ? value : undefined;
}

export function fieldNames({ properties = {} }: Schema): string[] {
  return Object.keys(properties);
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
  add(asSchema(schema.additionalProperties), ["additionalProperties"]);
  for (const junctor of ["allOf", "anyOf", "oneOf"] as const) {
    schema[junctor]?.forEach((branch, index) => add(branch, [junctor, index], junctor));
  }
  add(schema.not, ["not"], "not");
  return children;
}

/** Calls `visitor` on every node, parents first. Where it returns `false`, the node's children are not visited. */
export function visitSchema(root: Schema, visitor: (cursor: SchemaCursor) => unknown): void {
  const visit = (cursor: SchemaCursor): void => {
    if (visitor(cursor) !== false) childCursors(cursor).forEach(visit);
  };
  visit({ schema: root, steps: [] });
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

/** From the root down to the site itself. */
export function ancestorsOf(cursor: SchemaCursor): SchemaCursor[] {
  return cursor.parent ? [...ancestorsOf(cursor.parent), cursor] : [cursor];
}

export function documentPathOf(cursor: SchemaCursor): DocumentPath {
  return ancestorsOf(cursor).flatMap(({ steps }) => steps);
}

/** The field of a custom resource that the node is about. */
export function fieldPathOf({ parent, steps: [keyword, name] }: SchemaCursor): string {
  if (!parent) return "";
  const above = fieldPathOf(parent);
  if (keyword === "properties") return propertyPath(above, String(name));
  return keyword === "items" || keyword === "additionalProperties" ? elementPath(above) : above;
}

/** The root, or an embedded resource. */
export function isResource({ parent, schema }: SchemaCursor): boolean {
  return !parent || schema[EMBEDDED] === true;
}

/** The `apiVersion`, `kind` or `metadata` of a resource. */
export function isMetaField({ parent, steps: [keyword, name] }: SchemaCursor): boolean {
  const isMetaName = RESOURCE_FIELDS.includes(String(name));
  return keyword === "properties" && isMetaName && parent !== undefined && isResource(parent);
}
