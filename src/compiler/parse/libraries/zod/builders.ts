// The functions of zod that make a schema.
import { callOf, lazy } from "../../values/value.js";
import type { Call } from "../call.js";
import { enumeration, intersection, literal, namedValuesIn, record, union } from "../combinations.js";
import { isSchema, partOf } from "../parts.js";
import { type Part, partFor, presenceOf, resolved, type Schema, typeOf, wrapped } from "../schema.js";
import type { Builder, ZodCall } from "./row.js";

export const optional = (schema: Schema, { major }: ZodCall): Schema =>
  wrapped(schema, { is: "optional", keepsDefault: major === 4 });

export const anything = (call: Call): Part => partFor(call.makeScalar("unknown"));

const scalar = (name: "string" | "number" | "boolean"): Builder => ({
  read: (call) => call.makeScalar(name),
  help: `\`type: ${name}\``,
});

const absent = (is: "null" | "undefined" | "never"): Builder => ({
  read: (call) => call.make({ is }),
  help: "As TypeScript's type of that name",
});

const nullable = (schema: Schema): Schema => wrapped(schema, { is: "nullable" });

const unknown: Builder = {
  read: (call) => nullable(call.major === 3 ? optional(call.makeScalar("unknown"), call) : call.makeScalar("unknown")),
  help: "Any value, and null. In zod 3 the field is optional",
};

const object = (isOpen: boolean, help: string): Builder => ({
  arity: 1,
  read: (call) =>
    call.withoutBases(
      call.make({
        is: "object",
        fields: call.args.length > 0 ? call.fields(0) : new Map(),
        values: isOpen ? anything(call) : undefined,
      }),
      0,
    ),
  help,
});

const oneOf: Builder = {
  arity: 1,
  read: (call) => enumeration(call, namedValuesIn(call.value(0))),
  help: "`enum`, in the written order",
};

const mapOf = (isPartial: boolean): Builder => ({
  arity: 2,
  read(call) {
    const hasKeys = call.args.length > 1 && isSchema(call.value(1));
    const keys = hasKeys ? call.part(0) : partFor(call.makeScalar("string"));
    // A partial record, like any record in zod 3, skips absent keys, so their defaults are not applied.
    const mayLack = (value: Schema): Schema => wrapped(value, { is: "optional", keepsDefault: false });
    const field = (value: Schema): Schema => (typeOf(resolved(value)) === "unknown" ? optional(value, call) : value);
    return record(call, keys, call.part(hasKeys ? 1 : 0), isPartial || call.major === 3 ? mayLack : field);
  },
  help: "A map, with a rule for its keys' checks. With an enum's keys it is an object",
});

function tuple(call: ZodCall): Schema {
  const items = call.parts(0);
  const rest = call.major === 4 && call.args.length > 1 && isSchema(call.value(1)) ? [call.part(1)] : [];
  const isRequired = (item: Part): boolean => !presenceOf(resolved(item.get())).isOptional;
  const minItems = (call.major === 3 ? items.length : items.findLastIndex(isRequired) + 1) || undefined;
  return call.make({
    is: "list",
    items: [...items, ...rest],
    minItems,
    maxItems: rest.length > 0 ? undefined : items.length,
  });
}

const UNION = "As [a union of types](types.md#unions-of-objects). Numbers beside strings must be integers";

export const BUILDERS: Readonly<Record<string, Builder>> = {
  string: scalar("string"),
  number: scalar("number"),
  boolean: scalar("boolean"),
  null: absent("null"),
  undefined: absent("undefined"),
  never: absent("never"),
  unknown,
  any: unknown,
  json: { read: (call) => nullable(call.makeScalar("Json")), help: "Any value, and null" },
  literal: {
    arity: 1,
    read: (call) =>
      call.value(0).is === "list" ? enumeration(call, namedValuesIn(call.value(0))) : literal(call, call.scalar(0)),
    help: oneOf.help,
  },
  enum: oneOf,
  nativeEnum: oneOf,
  object: object(false, "An object"),
  strictObject: object(false, "An object"),
  looseObject: object(true, "An object that keeps unknown fields"),
  array: { arity: 1, read: (call) => call.make({ is: "list", items: [call.part(0)] }), help: "A list" },
  tuple: { arity: 2, read: tuple, help: "A list with its bounds. Its items must be alike" },
  record: mapOf(false),
  partialRecord: mapOf(true),
  union: { arity: 1, read: (call) => union(call, call.parts(0)), help: UNION },
  discriminatedUnion: { arity: 2, read: (call) => union(call, call.parts(1)), help: UNION },
  intersection: {
    arity: 2,
    read: (call) => intersection(call, call.part(0).get(), call.part(1).get()),
    help: "The fields of two objects that share none, or the checks of two scalars",
  },
  lazy: {
    arity: 1,
    read: (call) =>
      call.make({
        is: "lazy",
        target: partOf(
          call.reading,
          lazy(call.node, () => callOf(call.value(0), [], call.node)),
        ),
      }),
    help: "Its schema. One that contains itself, through a getter too, needs `@maxDepth`",
  },
};
