// A schema as TypeScript will say it. Equal shapes are one object, which is how a repeated one is found.
import type { Tag } from "../comments/values.js";

export interface Field {
  readonly name: string;
  readonly required: boolean;
  readonly value: Value;
}

export type Form =
  /** `from` is the name that it needs from crdgen. */
  | { readonly is: "leaf"; readonly text: string; readonly from?: string }
  | { readonly is: "literals"; readonly texts: readonly string[] }
  | { readonly is: "items" | "values"; readonly element: Value }
  | { readonly is: "object"; readonly fields: readonly Field[] };

export interface Shape {
  readonly id: number;
  readonly form: Form;
  /** An object has none: it is known by its fields alone, and each use may constrain it differently. */
  readonly constraints: readonly Tag[];
}

/** A shape in one place. */
export interface Value {
  readonly shape: Shape;
  readonly nullable: boolean;
  readonly description: string | undefined;
  /** What this use demands of an object. */
  readonly constraints: readonly Tag[];
  /** What is about the place and not the type, such as a default. */
  readonly notes: readonly Tag[];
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
