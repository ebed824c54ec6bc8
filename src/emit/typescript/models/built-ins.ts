// A schema that an object type of crdgen's generates, with or without `@noDescriptions`, is imported as that type.
import { withoutUndefined } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import { mapSchema } from "../../../schema/walk.js";
import { readSchema } from "./read-schema.js";
import { fieldsOf, type ModelTable, type TypeModel, type Value } from "./type-model.js";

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
  /** The model matches the built-in type only under `@noDescriptions`. */
  readonly dropsDescriptions: boolean;
}

export type BuiltIns = ReadonlyMap<TypeModel, BuiltIn>;

/** `schema` is an object with one field for each of `BUILT_IN_OBJECTS`. */
export function readBuiltIns(schema: Schema, table: ModelTable): BuiltIns {
  const builtIns = new Map<TypeModel, BuiltIn>();
  for (const { name, value } of fieldsOf(readSchema(schema, table).model)) {
    const bare = mapSchema(value.schema, (node) => withoutUndefined({ ...node, description: undefined }));
    if (name !== AMBIGUOUS) builtIns.set(readSchema(bare, table).model, { name, value, dropsDescriptions: true });
    builtIns.set(value.model, { name, value, dropsDescriptions: false });
  }
  return builtIns;
}
