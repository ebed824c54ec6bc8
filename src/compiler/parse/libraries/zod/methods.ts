// The methods of zod that wrap a schema, describe it, or make another from it.
import { isTruthy } from "../../values/built-ins.js";
import { fail, propertiesOf, scalarsIn } from "../../values/value.js";
import {
  byOwnText,
  derived,
  enumeration,
  extended,
  intersection,
  objectIn,
  selected,
  union,
  withChangedFields,
} from "../combinations.js";
import { withKeywords } from "../keywords.js";
import { type Part, partFor, resolved, type Schema, wrapped } from "../schema.js";
import { anything, BUILDERS, optional } from "./builders.js";
import { withDefault } from "./defaults.js";
import type { Method, ZodCall } from "./row.js";

const USE_INPUT = "Describe what is written, with z.input<typeof ...> in place of z.infer.";

const changing = (changed: "text" | "value"): Method => ({
  arity: 1,
  read(schema, call) {
    const result = { ...schema, changed: schema.changed === "value" ? schema.changed : changed };
    return call.reading.side === "input"
      ? result
      : call.unread(result, "changes the value, but the server stores what is written", USE_INPUT, []);
  },
  help: "Under `z.input`, nothing, but a check after it is an error. Under `z.infer`, an error",
});

const refinement: Method = {
  arity: Infinity,
  read: (schema, call) => call.unread(schema, "runs code, which the server cannot"),
  help: "An error, until a `@rule` says the same",
};

const acceptsMore = (read: (schema: Schema, call: ZodCall) => Schema): Method => ({
  arity: Infinity,
  read: (schema, call) => call.unread(read(schema, call), "takes values that the CRD would refuse", "Remove it.", []),
  help: "An error. If that is accepted, the CRD takes only what the inner schema does",
});

function masked(call: ZodCall): (name: string) => boolean {
  const mask = call.args.length > 0 ? propertiesOf(call.value(0)) : undefined;
  return (name) => {
    const entry = mask?.get(name);
    return !mask || (entry !== undefined && isTruthy(entry.get()));
  };
}

/** zod 3 only takes the outermost `optional`s off. */
function required(schema: Schema, call: ZodCall): Schema {
  if (call.major === 4) return wrapped(schema, { is: "required" });
  const last = schema.wrappers.findLastIndex(({ is }) => is !== "optional");
  return { ...schema, wrappers: schema.wrappers.slice(0, last + 1) };
}

function unwrapped(schema: Schema): Schema {
  const last = schema.wrappers.at(-1);
  if (!last) return schema.form.is === "list" && schema.form.items[0] ? schema.form.items[0].get() : schema;
  const markerSources = schema.markerSources.filter(
    (markerSource) => last.is !== "default" || markerSource !== last.markerSource,
  );
  return { ...schema, markerSources, wrappers: schema.wrappers.slice(0, -1) };
}

const withRest = (rest: (call: ZodCall) => Part | undefined, help: string, arity = 0): Method => ({
  arity,
  read: (schema, call) => ({ ...schema, form: { ...objectIn(schema), values: rest(call) } }),
  help,
});

const subset = (isKept: boolean): Method => ({
  arity: 1,
  read(schema, call) {
    const { form } = resolved(schema);
    const all = (form.is === "union" ? form.named : undefined) ?? fail("is not of an enum");
    const names = scalarsIn(call.value(0)).map(String);
    const kept = isKept ? names : [...all.keys()].filter((name) => !names.includes(name));
    const named = new Map(kept.map((name) => [name, all.get(name) ?? fail(`names ${name}, which the enum lacks`)]));
    return derived(call, enumeration(call, named).form, "dropped", schema);
  },
  help: "An `enum` of some of the values",
});

const method = (help: string, read: Method["read"], arity = 0): Method => ({ help, read, arity });

const OPTIONAL = "The field is not required. In zod 3 an inner default is then not used";
const FIELDS = "An object with those fields, each with its comment";
const extend = method(FIELDS, (schema, call) => call.withoutBases(extended(call, [schema], call.fields(0)), 0), 1);
const closed = withRest(() => undefined, BUILDERS.object?.help ?? "");
const open = withRest(anything, BUILDERS.looseObject?.help ?? "");
const meta = (index: number): Method =>
  method(
    "Its `x-kubernetes-*` keys and JSON Schema keywords, as the tags for them",
    (schema, call) => withKeywords(schema, call, propertiesOf(call.value(index))),
    Infinity,
  );

export const METHODS: Readonly<Record<string, Method>> = {
  optional: method(OPTIONAL, optional),
  exactOptional: method(OPTIONAL, optional),
  nullable: method("`nullable`", (schema) => wrapped(schema, { is: "nullable" })),
  nullish: method("`nullable`, and the field is not required", (schema, call) =>
    optional(wrapped(schema, { is: "nullable" }), call),
  ),
  nonoptional: method("The field is required", required),
  default: method(
    "`@default`, and the field is not required. In zod 4 it must hold the inner defaults too",
    (schema, call) => withDefault(schema, call, call.major === 3),
    1,
  ),
  prefault: method("`@default`, and the field is not required", (schema, call) => withDefault(schema, call, true), 1),
  unwrap: method("The inner schema", unwrapped),
  removeDefault: method("The inner schema", unwrapped),
  describe: {
    ...method(
      "The description, unless a comment gives one",
      (schema, call) => call.mark(schema, ["description", call.text(0)]),
      1,
    ),
    statedBy: () => ["description"],
  },
  meta: meta(0),
  register: meta(1),
  brand: method("Nothing", (schema, call) => (call.major === 3 ? wrapped(schema, { is: "same" }) : schema), Infinity),
  readonly: method("Nothing", (schema) => wrapped(schema, { is: "same" })),
  array: method(BUILDERS.array?.help ?? "", (schema, call) => call.make({ is: "list", items: [partFor(schema)] })),
  rest: method(
    BUILDERS.tuple?.help ?? "",
    ({ form, ...schema }, call) =>
      form.is === "list"
        ? { ...schema, form: { ...form, items: [...form.items, call.part(0)], maxItems: undefined } }
        : fail(),
    1,
  ),
  or: method(BUILDERS.union?.help ?? "", (schema, call) => union(call, [partFor(schema), call.part(0)]), 1),
  and: method(BUILDERS.intersection?.help ?? "", (schema, call) => intersection(call, schema, call.part(0).get()), 1),
  pipe: {
    ...method(
      "The checks of two scalars",
      (schema, call) => (schema.changed === "value" ? schema : intersection(call, schema, call.part(0).get())),
      1,
    ),
    isCheck: true,
  },
  extend,
  safeExtend: extend,
  merge: method(FIELDS, (schema, call) => extended(call, [schema, call.part(0).get()]), 1),
  pick: method(FIELDS, (schema, call) => selected(call, schema, masked(call)), 1),
  omit: method(FIELDS, (schema, call) => selected(call, schema, (name) => !masked(call)(name)), 1),
  partial: method(
    FIELDS,
    (schema, call) => {
      const isNamed = masked(call);
      return withChangedFields(call, schema, (field, name) => (isNamed(name) ? optional(field, call) : field));
    },
    1,
  ),
  required: method(
    FIELDS,
    (schema, call) => {
      const isNamed = masked(call);
      return withChangedFields(call, schema, (field, name) => (isNamed(name) ? required(field, call) : field));
    },
    1,
  ),
  strict: closed,
  strip: closed,
  passthrough: open,
  loose: open,
  catchall: withRest((call) => call.part(0), "A map, or with `z.unknown()` an object that keeps unknown fields", 1),
  keyof: method("An `enum` of the fields' names", (schema, call) =>
    enumeration(call, byOwnText(objectIn(schema).fields.keys())),
  ),
  extract: subset(true),
  exclude: subset(false),
  refine: refinement,
  superRefine: refinement,
  transform: changing("value"),
  overwrite: changing("text"),
  trim: changing("text"),
  toLowerCase: changing("text"),
  toUpperCase: changing("text"),
  normalize: changing("text"),
  catch: acceptsMore((schema) => wrapped(schema, { is: "optional", keepsDefault: true })),
};
