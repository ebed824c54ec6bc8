// The functions of TypeBox. Each takes its options last.
import { callOf, fail, given, lazy, propertiesOf, scalarsIn, textOf, type Value } from "../../values/value.js";
import type { Call } from "../call.js";
import {
  byOwnText,
  enumeration,
  intersection,
  literal,
  namedValuesIn,
  objectIn,
  record,
  selected,
  union,
  withChangedFields,
} from "../combinations.js";
import { isSchema, partOf, valueFor } from "../parts.js";
import { withRegExp } from "../pattern.js";
import { literalsOf, type Schema, wrapped } from "../schema.js";

export interface Builder {
  /** How many arguments come before the options. */
  readonly arity: number;
  read(call: Call): Schema;
}

/** A schema's own members are its keywords. */
export function typeboxValue(schema: Schema): Value {
  return valueFor(schema, (own, name) => {
    if (name !== "properties") return undefined;
    const fields = [...objectIn(own).fields];
    return {
      is: "object",
      properties: new Map(fields.map(([key, field]) => [key, { ...field, get: () => typeboxValue(field.get()) }])),
    };
  });
}

const row = (arity: number, read: Builder["read"]): Builder => ({ arity, read });
const optional = (schema: Schema): Schema => wrapped(schema, { is: "optional", keepsDefault: true });
const first = (call: Call): Schema => call.part(0).get();

function namesIn(call: Call): unknown[] {
  const keys = call.value(1);
  return isSchema(keys) ? (literalsOf(keys.schema) ?? fail()) : scalarsIn(keys);
}

function recursive(call: Call): Schema {
  const whole = lazy(call.node, () => callOf(call.value(0), [given(call.node, typeboxValue(self))], call.node));
  const self: Schema = call.make({ is: "lazy", target: partOf(call.reading, whole) });
  return self;
}

/** The options of `Type.Unsafe` are the whole JSON schema. Only scalar types are supported. */
function unsafe(call: Call): Schema {
  const type = textOf(propertiesOf(call.value(0)).get("type")?.get() ?? fail("has no type"));
  const builder = ["String", "Number", "Integer", "Boolean"].find((name) => name.toLowerCase() === type);
  return BUILDERS[builder ?? ""]?.read(call) ?? fail(`has the type ${type}, which is not a scalar`);
}

const joined = row(1, (call) =>
  call
    .parts(0)
    .map((each) => each.get())
    .reduce((a, b) => intersection(call, a, b)),
);

export const BUILDERS: Readonly<Record<string, Builder>> = {
  String: row(0, (call) => call.makeScalar("string")),
  Number: row(0, (call) => call.makeScalar("number")),
  Integer: row(0, (call) => call.mark(call.makeScalar("number"), ["type", "integer"])),
  Boolean: row(0, (call) => call.makeScalar("boolean")),
  Null: row(0, (call) => call.make({ is: "null" })),
  Never: row(0, (call) => call.make({ is: "never" })),
  Unknown: row(0, (call) => call.makeScalar("unknown")),
  Any: row(0, (call) => call.makeScalar("unknown")),
  Literal: row(1, (call) => literal(call, call.scalar(0))),
  Enum: row(1, (call) => enumeration(call, namedValuesIn(call.value(0)))),
  RegExp: row(1, (call) => {
    const value = call.value(0);
    const { source, flags } = value.is === "regexp" ? value : { source: call.text(0), flags: "" };
    return withRegExp(call.makeScalar("string"), call, source, flags);
  }),
  Object: row(1, (call) => call.make({ is: "object", fields: call.fields(0) })),
  Array: row(1, (call) => call.make({ is: "list", items: [call.part(0)] })),
  Tuple: row(1, (call) => {
    const items = call.parts(0);
    return call.make({ is: "list", items, minItems: items.length, maxItems: items.length });
  }),
  Record: row(2, (call) => record(call, call.part(0), call.part(1), (value) => value)),
  Union: row(1, (call) => union(call, call.parts(0))),
  Intersect: joined,
  Composite: joined,
  Optional: row(2, (call) =>
    call.args.length > 1 && !call.scalar(1) ? wrapped(first(call), { is: "required" }) : optional(first(call)),
  ),
  ReadonlyOptional: row(1, (call) => optional(first(call))),
  Readonly: row(2, first),
  Partial: row(1, (call) => withChangedFields(call, first(call), optional)),
  Required: row(1, (call) => withChangedFields(call, first(call), (field) => wrapped(field, { is: "required" }))),
  Pick: row(2, (call) => selected(call, first(call), (name) => namesIn(call).includes(name))),
  Omit: row(2, (call) => selected(call, first(call), (name) => !namesIn(call).includes(name))),
  KeyOf: row(1, (call) => enumeration(call, byOwnText(objectIn(first(call)).fields.keys()))),
  Recursive: row(1, recursive),
  Unsafe: row(0, unsafe),
};
