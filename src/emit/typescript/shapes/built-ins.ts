// The object types that crdgen exports, as shapes, so that a schema which is exactly one of them is recognised.
import { compileSources } from "../../../commands/import/compile-sources.js";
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

/** Each as a field that has the type's name. */
export type BuiltIns = ReadonlyMap<Shape, Field>;

/** Their schemas come from `generate` itself, so they cannot differ from what it writes. */
async function generateBuiltIns(): Promise<Schema> {
  const text = `import type * as crdgen from "crdgen";
    export interface Probe extends crdgen.Resource<"example.com/v1"> {
      spec: { ${BUILT_IN_OBJECTS.map((name) => `${name}: crdgen.${name}`).join("; ")} };
    }`;
  const { crds } = await compileSources([{ path: "probe.ts", text }], []);
  const spec = crds[0]?.spec.versions[0]?.schema.openAPIV3Schema.properties?.spec;
  if (!spec) throw new Error("The built-in types do not generate.");
  return spec;
}

let generated: Schema | undefined;

export async function readBuiltIns(table: ShapeTable): Promise<BuiltIns> {
  generated ??= await generateBuiltIns();
  return new Map(fieldsOf(readSchema(generated, table).shape).map((field) => [field.value.shape, field]));
}
