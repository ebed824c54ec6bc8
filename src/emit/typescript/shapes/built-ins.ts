// A schema that exactly matches an object type which crdgen exports is imported as a reference to that type.
import type { Schema } from "../../../schema/crd.js";
import { readSchema } from "./read-schema.js";
import { type Field, fieldsOf, type Shape, type ShapeTable } from "./shape.js";

export const BUILT_IN_OBJECTS = [
  "Condition",
  "LabelSelector",
  "LabelSelectorRequirement",
  "LocalObjectReference",
  "ObjectMeta",
  "ObjectReference",
  "TypedLocalObjectReference",
];

/** Maps each built-in type's shape to a field whose name is the type's name, and whose value is of that type. */
export type BuiltIns = ReadonlyMap<Shape, Field>;

/** `schema` is an object with one field for each of `BUILT_IN_OBJECTS`. */
export function readBuiltIns(schema: Schema, table: ShapeTable): BuiltIns {
  return new Map(fieldsOf(readSchema(schema, table).shape).map((field) => [field.value.shape, field]));
}
