// A `TypeModel` describes a schema node as a TypeScript type. Models are interned, so equal ones are the same object.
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
  /** `declared` is known only from sources. Types with different names are different models. */
  | { readonly is: "object"; readonly fields: readonly Field[]; readonly declared?: DeclaredType };

export interface TypeModel {
  readonly id: number;
  readonly form: Form;
  /** Empty for an object, which is identified by its fields alone, since each use may constrain it differently. */
  readonly constraints: readonly Tag[];
}

/** One occurrence of a model: the value of a field, a list's items or a map's values. */
export interface Value {
  readonly model: TypeModel;
  /** The schema that it was read from. It repeats the other members, so it is not part of a model's identity. */
  readonly schema: Schema;
  readonly nullable: boolean;
  readonly description: string | undefined;
  /** For an object, the constraints of this occurrence. Any other model holds its own. */
  readonly constraints: readonly Tag[];
  /** Tags that belong to this occurrence and never to its type: title, default, example and externalDocs. */
  readonly annotations: readonly Tag[];
}

export class ModelTable {
  private readonly models = new Map<string, TypeModel>();

  intern(form: Form, constraints: readonly Tag[] = []): TypeModel {
    const key = JSON.stringify([form, constraints], (name, member: unknown) =>
      name === "shape" ? (member as TypeModel).id : name === "schema" ? undefined : member,
    );
    const model = this.models.get(key) ?? { id: this.models.size, form, constraints };
    this.models.set(key, model);
    return model;
  }
}

export function fieldsOf({ form }: TypeModel): readonly Field[] {
  return form.is === "object" ? form.fields : [];
}

export function declaredOf({ form }: TypeModel): DeclaredType | undefined {
  return form.is === "object" ? form.declared : undefined;
}
