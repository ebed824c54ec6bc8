// A shape is a schema node as a TypeScript type. Shapes are interned, so a repeated one is found by its identity.
import type { DeclaredType } from "../../../compiler/model/api.js";
import type { Schema } from "../../../schema/crd.js";
import type { Tag } from "../comments/values.js";

export interface Field {
  readonly name: string;
  readonly required: boolean;
  readonly value: Value;
  /** The text of its `@deprecated`, which only sources can tell. */
  readonly deprecated?: string;
}

export type Form =
  /** `from` is the name to import from crdgen, if any. */
  | { readonly is: "leaf"; readonly text: string; readonly from?: string }
  | { readonly is: "literals"; readonly texts: readonly string[] }
  | { readonly is: "items" | "values"; readonly element: Value }
  /** Only sources can tell `declared`. Types of different names are different shapes. */
  | { readonly is: "object"; readonly fields: readonly Field[]; readonly declared?: DeclaredType };

export interface Shape {
  readonly id: number;
  readonly form: Form;
  /** Empty for an object, which is identified by its fields alone, since each use may constrain it differently. */
  readonly constraints: readonly Tag[];
}

/** One occurrence of a shape: the value of a field, a list's items or a map's values. */
export interface Value {
  readonly shape: Shape;
  /** The node that it was read from. The other members say all that it does, so it is no part of a shape's identity. */
  readonly schema: Schema;
  readonly nullable: boolean;
  readonly description: string | undefined;
  /** For an object, the constraints of this occurrence. Any other shape holds its own. */
  readonly constraints: readonly Tag[];
  /** Tags that belong to this occurrence and never to its type: title, default, example and externalDocs. */
  readonly annotations: readonly Tag[];
}

export class ShapeTable {
  private readonly shapes = new Map<string, Shape>();

  intern(form: Form, constraints: readonly Tag[] = []): Shape {
    const key = JSON.stringify([form, constraints], (name, member: unknown) =>
      name === "shape" ? (member as Shape).id : name === "schema" ? undefined : member,
    );
    const shape = this.shapes.get(key) ?? { id: this.shapes.size, form, constraints };
    this.shapes.set(key, shape);
    return shape;
  }
}

export function fieldsOf({ form }: Shape): readonly Field[] {
  return form.is === "object" ? form.fields : [];
}

export function declaredOf({ form }: Shape): DeclaredType | undefined {
  return form.is === "object" ? form.declared : undefined;
}
