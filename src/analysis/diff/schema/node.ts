// A schema as the server reads it: `allOf` flattened, and what is implied spelt out.
import { ownValue, sameJson } from "../../../core/json.js";
import type { DocumentPath } from "../../../core/path.js";
import type { Schema } from "../../../schema/crd.js";
import { EMBEDDED, PRESERVE, RESOURCE_FIELDS } from "../../../schema/keywords.js";
import { documentPathOf, visitSchema } from "../../../schema/walk.js";
import { type Constraint, CONSTRAINT_KEYWORDS, constraintsOf } from "./constraint.js";

/** What is left of `allOf`, `anyOf`, `oneOf` and `not` when the plain constraints are taken out. */
export interface Condition {
  readonly schema: Schema;
  readonly at: DocumentPath;
}

export interface Node {
  readonly schema: Schema;
  /** The path of the schema in the CRD. */
  readonly at: DocumentPath;
  readonly constraints: readonly Constraint[];
  readonly required: readonly string[];
  readonly conditions: readonly Condition[];
}

export const JUNCTORS: readonly string[] = ["anyOf", "oneOf", "not"];

const ANYTHING: Schema = { nullable: true, [PRESERVE]: true };
const TEXT: Schema = { type: "string" };
const TEXT_MAP: Schema = { type: "object", additionalProperties: TEXT };
const METADATA_FIELDS: Schema["properties"] = {
  name: TEXT,
  generateName: TEXT,
  namespace: TEXT,
  labels: TEXT_MAP,
  annotations: TEXT_MAP,
  finalizers: { type: "array", items: TEXT },
};

/** A resource has these fields whether its schema says so or not, and its metadata is not pruned by the schema. */
function asResource(schema: Schema, required: readonly string[]): Schema {
  const own = schema.properties?.metadata;
  const metadata: Schema = {
    type: "object",
    ...own,
    [PRESERVE]: true,
    properties: { ...METADATA_FIELDS, ...own?.properties },
  };
  return {
    ...schema,
    properties: { apiVersion: TEXT, kind: TEXT, ...schema.properties, metadata },
    required: [...required, ...(schema.required ?? [])],
  };
}

/** The schema and those in its `allOf`, at any depth. */
function partsOf(root: Schema): Condition[] {
  const parts: Condition[] = [];
  visitSchema(root, (cursor) => {
    if (cursor.parent && cursor.steps[0] !== "allOf") return false;
    parts.push({ schema: cursor.schema, at: documentPathOf(cursor) });
    return cursor.schema.allOf !== undefined;
  });
  return parts;
}

function conditionsIn({ schema, at }: Condition): Condition[] {
  const flattened: readonly string[] = [...CONSTRAINT_KEYWORDS, "required", "allOf"];
  const isCondition = (keyword: string): boolean =>
    at.length === 0 ? JUNCTORS.includes(keyword) : !flattened.includes(keyword);
  const restatesIntOrString = (value: unknown): boolean => sameJson(value, [{ type: "integer" }, TEXT]);
  return Object.entries(schema)
    .filter(([keyword, value]) => isCondition(keyword) && !sameJson(value, []) && !restatesIntOrString(value))
    .map(([keyword, value]) => ({ schema: { [keyword]: value }, at: [...at, keyword] }));
}

function nodeOf(written: Schema, at: DocumentPath): Node {
  const declared = written[EMBEDDED] ? asResource(written, ["apiVersion", "kind"]) : written;
  // With `true`, any value is valid, but an object is pruned empty.
  const schema =
    declared.additionalProperties === true ? { ...declared, additionalProperties: { nullable: true } } : declared;
  const parts = partsOf(schema);
  return {
    schema,
    at,
    constraints: parts.flatMap((part) =>
      constraintsOf(part.schema).map((constraint) => ({ ...constraint, at: [...part.at, ...constraint.at] })),
    ),
    required: parts.flatMap((part) => part.schema.required ?? []),
    conditions: parts.flatMap(conditionsIn),
  };
}

export function rootNode(schema: Schema, at: DocumentPath): Node {
  return nodeOf(asResource(schema, RESOURCE_FIELDS), at);
}

export function declaredField({ schema, at }: Node, name: string): Node | undefined {
  const field = ownValue(schema.properties, name);
  return field && nodeOf(field, [...at, "properties", name]);
}

/** The schema of the fields that are not declared. Gives nothing if the server drops or refuses them. */
export function otherFields({ schema, at }: Node): Node | undefined {
  const values = schema.additionalProperties;
  if (values === undefined) return schema[PRESERVE] ? nodeOf(ANYTHING, [...at, PRESERVE]) : undefined;
  return typeof values === "object" ? nodeOf(values, [...at, "additionalProperties"]) : undefined;
}

/** The schema of a field, declared or not. The default of a map's values is left out, since it adds no key. */
export function fieldOf(node: Node, name: string): Node | undefined {
  const declared = declaredField(node, name);
  if (declared) return declared;
  const other = otherFields(node);
  return other && { ...other, schema: { ...other.schema, default: undefined } };
}

/** The schema of the items. On a list, `x-kubernetes-preserve-unknown-fields` applies to its items. */
export function itemsOf({ schema, at }: Node): Node {
  const items = schema.items ?? { nullable: true };
  return nodeOf(schema[PRESERVE] ? { ...items, [PRESERVE]: true } : items, [...at, "items"]);
}

/** Beside a plain enum the server refuses null, even when it is listed. */
export function keepsNull({ schema }: Node): boolean {
  return schema.nullable === true && !schema.enum?.length;
}

export function isDefaulted({ schema }: Node, name: string): boolean {
  return (ownValue(schema.properties, name)?.default ?? null) !== null;
}

/** A field with a default counts too, since the server fills in defaults before it validates. */
export function alwaysHas(node: Node, name: string): boolean {
  return node.required.includes(name) || isDefaulted(node, name);
}
