// A schema as the server validates by it, with `allOf` flattened.
import { ownValue, sameJson } from "../../../core/json.js";
import type { DocumentPath } from "../../../core/path.js";
import type { Schema } from "../../../schema/crd.js";
import { documentPathOf, visitSchema } from "../../../schema/walk.js";
import type { PlacedSchema } from "../../placed-schema.js";
import { type Constraint, CONSTRAINT_KEYWORDS, constraintsOf } from "./constraint.js";

/** What is left of `allOf`, `anyOf`, `oneOf` and `not` when the plain constraints are taken out. */
export interface Condition {
  readonly schema: Schema;
  readonly at: DocumentPath;
}

export interface Node extends PlacedSchema {
  readonly constraints: readonly Constraint[];
  readonly required: readonly string[];
  readonly conditions: readonly Condition[];
}

export const JUNCTORS: readonly string[] = ["anyOf", "oneOf", "not"];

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
  const restatesIntOrString = (value: unknown): boolean => sameJson(value, [{ type: "integer" }, { type: "string" }]);
  return Object.entries(schema)
    .filter(([keyword, value]) => isCondition(keyword) && !sameJson(value, []) && !restatesIntOrString(value))
    .map(([keyword, value]) => ({ schema: { [keyword]: value }, at: [...at, keyword] }));
}

export function nodeOf({ schema, at }: PlacedSchema): Node {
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

/** Beside a plain enum the server refuses null, even when it is listed. */
export function keepsNull({ schema }: Node): boolean {
  return schema.nullable === true && !schema.enum?.length;
}

export function isDefaulted({ schema }: PlacedSchema, name: string): boolean {
  return (ownValue(schema.properties, name)?.default ?? null) !== null;
}

/** A field with a default counts too, since the server fills in defaults before it validates. */
export function alwaysHas(node: Node, name: string): boolean {
  return node.required.includes(name) || isDefaulted(node, name);
}
