// A schema that an object type of crdgen's generates, with or without `@noDescriptions`, is imported as that type.
import { withoutUndefined } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import { mapSchema } from "../../../schema/walk.js";
import { readSchema } from "./read-schema.js";
import { fieldsOf, type Shape, type ShapeTable, type Value } from "./shape.js";

export const BUILT_IN_OBJECTS = [
  "Condition",
  "LabelSelector",
  "LabelSelectorRequirement",
  "LocalObjectReference",
  "ObjectMeta",
  "ObjectReference",
  "TypedLocalObjectReference",
];

/** Without its descriptions, this one cannot be told from a node selector's requirement, which takes other operators. */
const AMBIGUOUS = "LabelSelectorRequirement";

export interface BuiltIn {
  readonly name: string;
  /** What a field of this type has, before any tag of its own. */
  readonly value: Value;
  /** The shape is the type's only under `@noDescriptions`. */
  readonly dropsDescriptions: boolean;
}

export type BuiltIns = ReadonlyMap<Shape, BuiltIn>;

/** `schema` is an object with one field for each of `BUILT_IN_OBJECTS`. */
export function readBuiltIns(schema: Schema, table: ShapeTable): BuiltIns {
  const builtIns = new Map<Shape, BuiltIn>();
  for (const { name, value } of fieldsOf(readSchema(schema, table).shape)) {
    const bare = mapSchema(value.schema, (node) => withoutUndefined({ ...node, description: undefined }));
    if (name !== AMBIGUOUS) builtIns.set(readSchema(bare, table).shape, { name, value, dropsDescriptions: true });
    builtIns.set(value.shape, { name, value, dropsDescriptions: false });
  }
  return builtIns;
}
