// A shape is a schema node as a TypeScript type. Shapes are interned, so a repeated one is found by its identity.
import type { Tag } from "../comments/values.js";

export interface Field {
  readonly name: string;
  readonly required: boolean;
  readonly value: Value;
}

export type Form =
  /** `from` is the name to import from crdgen, if any. */
  | { readonly is: "leaf"; readonly text: string; readonly from?: string }
  | { readonly is: "literals"; readonly texts: readonly string[] }
  | { readonly is: "items" | "values"; readonly element: Value }
  | { readonly is: "object"; readonly fields: readonly Field[] };

export interface Shape {
  readonly id: number;
  readonly form: Form;
  /** Empty for an object, which is identified by its fields alone, since each use may constrain it differently. */
  readonly constraints: readonly Tag[];
}

/** One occurrence of a shape: the value of a field, a list's items or a map's values. */
export interface Value {
  readonly shape: Shape;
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
      name === "shape" ? (member as Shape).id : member,
    );
    const shape = this.shapes.get(key) ?? { id: this.shapes.size, form, constraints };
    this.shapes.set(key, shape);
    return shape;
  }
}

export function fieldsOf({ form }: Shape): readonly Field[] {
  return form.is === "object" ? form.fields : [];
}
