// The state built up by a chain of calls such as `z.string().max(63).optional()`. Each call returns a new schema.
import type { JsonValue } from "../../../core/json.js";
import type { LeafType } from "../../model/api.js";
import type { TS } from "../compiler.js";
import type { MarkerSource } from "../shapes/shape.js";
import type { Scalar } from "../values/value.js";

/** A schema within another. It is read when it is asked for, since it may lead back to the outer one. */
export interface Part {
  readonly node: TS.Node;
  get(): Schema;
}

export interface Field extends Part {
  readonly declaration?: TS.Node;
}

export interface ObjectForm {
  readonly is: "object";
  readonly fields: ReadonlyMap<string, Field>;
  readonly values?: Part;
  readonly keys?: Part;
}

export type Form =
  | LeafType
  | ObjectForm
  | { readonly is: "list"; readonly items: readonly Part[]; readonly minItems?: number; readonly maxItems?: number }
  /** An enum has a name for each of its values. */
  | { readonly is: "union"; readonly members: readonly Part[]; readonly named?: ReadonlyMap<string, Scalar> }
  | { readonly is: "lazy"; readonly target: Part }
  /** Only its TypeScript type is known. */
  | { readonly is: "unread" };

export interface Default {
  readonly is: "default";
  readonly value: JsonValue;
  /** The source of the `@default` marker, which is dropped if a later wrapper replaces this default. */
  readonly markerSource: MarkerSource;
}

/** What a call says about a value that is absent or null. */
export type Wrapper =
  | { readonly is: "nullable" | "required" | "same" }
  | { readonly is: "optional"; readonly keepsDefault: boolean }
  | Default;

export interface Schema {
  /** Schemas that differ only in their checks share one form object. */
  readonly form: Form;
  /** The call that made the form. */
  readonly node: TS.Node;
  /** The calls and the commented declarations, innermost first. */
  readonly markerSources: readonly MarkerSource[];
  readonly wrappers: readonly Wrapper[];
  /**
   * Set after a call that changes the value, so that later checks do not see what the user wrote: "text" as for
   * `.trim()`, "value" as for `.transform()`.
   */
  readonly changed?: "text" | "value";
  /** Set for a call such as `z.minLength(3)`, which `.check()` adds to another schema. */
  readonly addTo?: (schema: Schema) => Schema;
}

export interface Presence {
  readonly isOptional: boolean;
  readonly isNullable: boolean;
  readonly default?: Default;
}

export const schemaOf = (form: Form, node: TS.Node): Schema => ({ form, node, markerSources: [], wrappers: [] });

export const partFor = (schema: Schema): Part => ({ node: schema.node, get: () => schema });

export function changedPart<Whole extends Part>(part: Whole, change: (schema: Schema) => Schema): Whole {
  let schema: Schema | undefined;
  return { ...part, get: () => (schema ??= change(part.get())) };
}

export const wrapped = (schema: Schema, wrapper: Wrapper): Schema => ({
  ...schema,
  wrappers: [...schema.wrappers, wrapper],
});

export const withMarkerSource = (schema: Schema, markerSource: MarkerSource): Schema => ({
  ...schema,
  markerSources: [...schema.markerSources, markerSource],
});

/** Replaces a `lazy` schema with its target. */
export function resolved(schema: Schema): Schema {
  if (schema.form.is !== "lazy") return schema;
  const inner = resolved(schema.form.target.get());
  return {
    ...inner,
    changed: schema.changed ?? inner.changed,
    markerSources: [...inner.markerSources, ...schema.markerSources],
    wrappers: [...inner.wrappers, ...schema.wrappers],
  };
}

export function presenceOf({ wrappers }: Schema): Presence {
  return wrappers.reduce<Presence>(
    (inner, wrapper) => {
      if (wrapper.is === "same") return inner;
      if (wrapper.is === "nullable") return { ...inner, isNullable: true };
      if (wrapper.is === "default") return { ...inner, isOptional: true, default: wrapper };
      const keepsDefault = wrapper.is === "optional" && wrapper.keepsDefault;
      return { ...inner, isOptional: wrapper.is === "optional", default: keepsDefault ? inner.default : undefined };
    },
    { isOptional: false, isNullable: false },
  );
}

/** The JSON type that decides what a method such as `min` means. */
export function typeOf({ form }: Schema): string {
  if (form.is === "scalar") return form.name;
  return form.is === "literal" ? typeof form.value : form.is;
}

/** The values of an enum, of a literal or of a union of those. */
export function literalsOf(schema: Schema): (string | number | bigint | boolean)[] | undefined {
  const { form } = resolved(schema);
  if (form.is === "literal") return [form.value];
  const members = form.is === "union" ? form.members.map((each) => literalsOf(each.get())) : [undefined];
  return members.every((each) => each !== undefined) ? members.flat() : undefined;
}

/** The members of a union and of the unions in it. For any other schema, that schema. */
export function alternativesOf(schema: Schema, seen = new Set<Form>()): Schema[] {
  const own = resolved(schema);
  if (own.form.is !== "union") return [own];
  return seen.has(own.form) ? [] : own.form.members.flatMap((each) => alternativesOf(each.get(), seen.add(own.form)));
}
