// The ways to make a schema from others, which zod and TypeBox share.
import { sameJson } from "../../../core/json.js";
import { isCallNode } from "../comments/call-notes.js";
import type { MarkerSource } from "../shapes/shape.js";
import { fail, type Scalar, scalarOf, scalarsIn, type Value } from "../values/value.js";
import type { Call } from "./call.js";
import {
  alternativesOf,
  changedPart,
  type Field,
  type Form,
  literalsOf,
  type ObjectForm,
  type Part,
  partFor,
  presenceOf,
  resolved,
  type Schema,
  typeOf,
  wrapped,
} from "./schema.js";

export function objectIn(schema: Schema): ObjectForm {
  const { form } = resolved(schema);
  return form.is === "object" ? form : fail("is not an object's schema");
}

/** As with TypeScript's types, the markers of a base carry over to an extension, and not to a selection of its fields. */
export function derived(call: Call, form: Form, role: "inherited" | "dropped", ...bases: readonly Schema[]): Schema {
  const markerSources = bases
    .flatMap((base) => resolved(base).markerSources)
    .map((markerSource): MarkerSource => (markerSource.role === "dropped" ? markerSource : { ...markerSource, role }));
  return { ...call.make(form), markerSources };
}

export function extended(call: Call, bases: readonly Schema[], fields: ReadonlyMap<string, Field> = new Map()): Schema {
  const forms = bases.map(objectIn);
  const all = new Map([...forms.flatMap((form) => [...form.fields]), ...fields]);
  return derived(call, { ...forms.at(-1), is: "object", fields: all }, "inherited", ...bases);
}

export function selected(call: Call, base: Schema, keeps: (name: string) => boolean): Schema {
  const form = objectIn(base);
  return derived(call, { ...form, fields: new Map([...form.fields].filter(([name]) => keeps(name))) }, "dropped", base);
}

export function withChangedFields(call: Call, base: Schema, change: (field: Schema, name: string) => Schema): Schema {
  const form = objectIn(base);
  const fields = [...form.fields].map(
    ([name, field]) => [name, changedPart(field, (each) => change(each, name))] as const,
  );
  return derived(call, { ...form, fields: new Map(fields) }, "dropped", base);
}

export function literal(call: Call, value: Scalar): Schema {
  return call.make(
    value === null ? { is: "null" } : value === undefined ? { is: "undefined" } : { is: "literal", value },
  );
}

export function enumeration(call: Call, named: ReadonlyMap<string, Scalar>): Schema {
  const members = [...new Set(named.values())].map((value) => partFor(literal(call, value)));
  return call.make({ is: "union", members, named });
}

export const byOwnText = (values: Iterable<Scalar>): Map<string, Scalar> =>
  new Map(Array.from(values, (value) => [typeof value === "string" ? value : `#${String(value)}`, value]));

/** The values of a list, an object or a TypeScript enum, by their names. */
export function namedValuesIn(value: Value): Map<string, Scalar> {
  if (value.is !== "object") return byOwnText(scalarsIn(value));
  return new Map([...value.properties].map(([name, each]) => [name, scalarOf(each.get())]));
}

/** A record with literal keys becomes an object, and `field` makes the schema of each field. */
export function record(call: Call, keys: Part, values: Part, field: (value: Schema) => Schema): Schema {
  const names = literalsOf(keys.get());
  if (!names) return call.make({ is: "object", fields: new Map(), keys, values });
  const value = changedPart(values, field);
  return derived(
    call,
    { is: "object", fields: new Map(names.map((name) => [String(name), value])) },
    "dropped",
    keys.get(),
  );
}

/** The server has one schema for each field, so two objects that share a field cannot be intersected. */
export function intersection(call: Call, first: Schema, second: Schema): Schema {
  const [a, b] = [resolved(first), resolved(second)];
  const [ofA, ofB] = [presenceOf(a), presenceOf(b)];
  const isPlain = [ofA, ofB].every(({ isOptional, isNullable }) => !isOptional && !isNullable);
  const [object, { form: choices }] = a.form.is === "object" ? [a, b] : [b, a];
  if (isPlain && object.form.is === "object" && choices.is === "union") {
    const joined = (member: Schema): Schema => intersection(call, { ...object, markerSources: [] }, member);
    return derived(
      call,
      union(
        call,
        choices.members.map((each) => changedPart(each, joined)),
      ).form,
      "inherited",
      a,
      b,
    );
  }
  if (a.form.is === "object" && b.form.is === "object" && isPlain) {
    const { fields } = b.form;
    const shared = [...a.form.fields].find(([name, field]) => (fields.get(name) ?? field) !== field);
    const whole = extended(call, a.form.values ? [b, a] : [a, b]);
    return shared
      ? call.unread(whole, `joins two objects that both have the field ${shared[0]}`, "Use extend().", [])
      : whole;
  }
  const [narrow, wide] = typeOf(a) === "unknown" || literalsOf(b) ? [b, a] : [a, b];
  const isScalar =
    wide.form.is === "scalar" && ["unknown", typeOf(narrow), typeof literalsOf(narrow)?.[0]].includes(typeOf(wide));
  if (!isScalar || ofB.default)
    return call.unread(a, "joins schemas of a sort that is not read", "Write them as one schema.", []);
  const both = {
    ...narrow,
    changed: b.changed ?? a.changed,
    markerSources: [...a.markerSources, ...b.markerSources],
    wrappers: typeOf(a) === "unknown" ? b.wrappers : a.wrappers,
  };
  const takesAll =
    typeOf(a) === "unknown" ||
    ((ofB.isNullable || !ofA.isNullable) && (ofB.isOptional || !ofA.isOptional || ofA.default));
  return takesAll ? both : call.unread(both, "has a second schema that refuses an absent value or null");
}

const isWholeNumber = ({ markerSources }: Schema): boolean =>
  markerSources.some(
    ({ declaration }) => isCallNode(declaration) && declaration.notes.markers.some(({ name }) => name === "type"),
  );

/**
 * The server applies defaults before it knows which union member an object is, so only a default that all members share
 * is kept.
 */
function withSharedDefaults(call: Call, member: Schema, all: readonly Part[]): Schema {
  const { form } = resolved(member);
  const objects = all.map((each) => resolved(each.get()).form).filter((each) => each.is === "object");
  if (form.is !== "object" || objects.length < 2) return member;
  const change = (field: Schema, name: string): Schema => {
    const own = presenceOf(resolved(field)).default;
    const takes = ({ fields }: ObjectForm): boolean => {
      const other = fields.get(name)?.get();
      const presence = other && presenceOf(resolved(other));
      return presence !== undefined && sameJson(presence.default?.value, own?.value);
    };
    if (!own || objects.every(takes)) return field;
    const without = wrapped(field, { is: "optional", keepsDefault: false });
    const fix = "Move the field into an object that only its member has, or use z.input.";
    return call.reading.side === "input"
      ? without
      : call.unread(
          without,
          `has a default for ${name} in only some members, but the server would fill it in for all`,
          fix,
          [],
        );
  };
  const needsChange = [...form.fields].some(([, field]) => presenceOf(resolved(field.get())).default);
  if (!needsChange) return member;
  const fields = [...form.fields].map(
    ([name, field]) => [name, changedPart(field, (each) => change(each, name))] as const,
  );
  return { ...resolved(member), form: { ...form, fields: new Map(fields) } };
}

const isFraction = (schema: Schema): boolean =>
  schema.form.is === "scalar" && schema.form.name === "number" && !isWholeNumber(schema);

function mixesFractionsWithText(member: Schema, all: readonly Part[]): boolean {
  const own = alternativesOf(member);
  if (!own.some(isFraction) || own.some((each) => typeOf(each) === "string")) return false;
  const types = all.flatMap((each) => alternativesOf(each.get())).map(typeOf);
  return types.includes("string") && !types.some((each) => ["unknown", "boolean", "list", "object"].includes(each));
}

export function union(call: Call, parts: readonly Part[]): Schema {
  const problem = "takes strings and fractions, but beside strings the server takes only whole numbers";
  const members = parts.map((part) =>
    changedPart(part, (member) =>
      mixesFractionsWithText(member, parts)
        ? call.unread(call.mark(member, ["type", "integer"]), problem, "Make the number an integer.", [])
        : withSharedDefaults(call, member, parts),
    ),
  );
  return call.make({ is: "union", members });
}
