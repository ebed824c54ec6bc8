// The constraints that one member of a union adds to the joined schema. They go inside anyOf, where the server
// allows value validations only: no type, no nullable and no rule. Unlike a rule they have no cost, so a union
// works in a list of any length.
import { sameJson } from "../../../core/json.js";
import type { Located } from "../../../core/location.js";
import type { Schema } from "../../../schema/crd.js";
import { PRESERVE, typeOf, valueOf, type ValueType } from "../../model/node.js";
import type { Keyword, SchemaNode } from "../../model/resolved.js";
import { UnionConflict } from "./conflict.js";
import { fieldOf, refuses } from "./discriminants.js";
import { LOWER_BOUNDS, UPPER_BOUNDS } from "./join.js";

export const VALUE_KEYWORDS: readonly Keyword[] = [...LOWER_BOUNDS, ...UPPER_BOUNDS, "multipleOf", "enum"];
const NOTHING: Schema = { not: {} };
export const INT32_RANGE: Schema = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };

// A minimum above its maximum refuses every value of that type and passes all others, so its `not` tests for the type.
export const A_STRING: Schema = { not: { minLength: 1, maxLength: 0 } };
export const A_NUMBER: Schema = { not: { minimum: 1, maximum: 0 } };
const AN_INTEGER: Schema = { ...A_NUMBER, multipleOf: 1 };
const TYPE_TESTS: Readonly<Partial<Record<ValueType, Schema>>> = {
  string: A_STRING,
  number: A_NUMBER,
  integer: AN_INTEGER,
  boolean: { enum: [true, false] },
  "int-or-string": { anyOf: [A_STRING, AN_INTEGER] },
};

export function isEmpty(schema: Schema): boolean {
  return Object.keys(schema).length === 0;
}

/** One schema that holds when all the parts do. */
export function allOf(parts: readonly Schema[]): Schema {
  let merged: Schema = {};
  const apart: Schema[] = [];
  for (const { properties, allOf: nested = [], ...part } of parts) {
    const clashes = (a: object, b: object = {}): boolean => Object.keys(a).some((key) => Object.hasOwn(b, key));
    if (clashes(part, merged)) apart.push(part);
    else merged = { ...merged, ...part };
    if (properties && clashes(properties, merged.properties)) apart.push({ properties });
    else if (properties) merged = { ...merged, properties: { ...merged.properties, ...properties } };
    apart.push(...nested);
  }
  return apart.length > 0 ? { ...merged, allOf: apart } : merged;
}

/** Requires the field to be absent. Where possible, it uses the form for which the server's message names the field. */
export function withoutField(name: string, joined: SchemaNode): Schema {
  const schema = fieldOf(joined, name);
  if (!schema) return {};
  const needsRequired = valueOf(schema, "nullable") === true || name === "metadata";
  return needsRequired ? { not: { required: [name] } } : { properties: { [name]: NOTHING } };
}

/** Requires the field, if it is present, to meet `member`'s schema for it. */
export function fieldConstraints(name: string, member: SchemaNode, joined: SchemaNode): Schema {
  const own = fieldOf(member, name);
  const shared = fieldOf(joined, name);
  if (!own || !shared) return withoutField(name, joined);
  const rest = memberConstraints(own, shared);
  if (name === "metadata" && !isEmpty(rest)) {
    throw new UnionConflict("its members differ in a field named metadata, which the server does not allow");
  }
  // The server does not test null against `not`, so null is the one value that passes NOTHING.
  const refusesNull = valueOf(shared, "nullable") && !valueOf(own, "nullable");
  return {
    ...(!isEmpty(rest) && { properties: { [name]: rest } }),
    ...(refusesNull && { not: { required: [name], properties: { [name]: NOTHING } } }),
  };
}

function keywordConstraints(member: SchemaNode, joined: SchemaNode): Schema[] {
  const differs = (keyword: Keyword): boolean =>
    member.keywords.has(keyword) && !sameJson(valueOf(member, keyword), valueOf(joined, keyword));
  const own = (keyword: Keyword): Schema =>
    member.keywords.has(keyword) ? { [keyword]: valueOf(member, keyword) } : {};
  const format = differs("format") ? valueOf(member, "format") : undefined;
  const notInJoined = <Value>(pick: (node: SchemaNode) => readonly Located<Value>[]): Value[] =>
    pick(member)
      .map(({ value }) => value)
      .filter((value) => !pick(joined).some((other) => sameJson(value, other.value)));
  const parts = VALUE_KEYWORDS.map((keyword): Schema => {
    const exclusive = keyword === "minimum" ? "exclusiveMinimum" : keyword === "maximum" ? "exclusiveMaximum" : keyword;
    if (!differs(keyword) && !differs(exclusive)) return {};
    // The server tests null against an enum, unless that is inside allOf.
    return keyword === "enum" && valueOf(member, "nullable")
      ? { allOf: [own(keyword)] }
      : { ...own(keyword), ...own(exclusive) };
  });
  return [
    ...parts,
    format === "int32" ? { allOf: [INT32_RANGE] } : format && typeOf(member) === "string" ? { format } : {},
    ...notInJoined((node) => node.patterns).map((pattern) => ({ pattern })),
    ...notInJoined((node) => node.constraints),
  ];
}

/** `foreign` gives the constraint for a field that only other members have. */
export function memberConstraints(
  member: SchemaNode,
  joined: SchemaNode,
  foreign = (name: string): Schema => withoutField(name, joined),
): Schema {
  if (member === joined || joined.state === "invalid" || joined.state === "beyondDepth") return {};
  const needsTypeTest = typeOf(member) !== typeOf(joined) && !member.keywords.has("enum");
  const fields = [...(joined.properties ?? [])];
  const required = fields.filter(
    ([name, shared]) => !shared.required.value && member.properties?.get(name)?.required.value,
  );
  const isOpen = valueOf(member, PRESERVE) === true;
  const items = member.items && joined.items ? memberConstraints(member.items, joined.items) : {};
  return allOf([
    needsTypeTest ? { allOf: [TYPE_TESTS[typeOf(member)] ?? {}] } : {},
    ...keywordConstraints(member, joined),
    required.length > 0 ? { required: required.map(([name]) => name) } : {},
    ...fields.map(([name]) => {
      const isOwn = member.properties?.has(name) === true || refuses(member, name);
      return isOwn ? fieldConstraints(name, member, joined) : isOpen ? {} : foreign(name);
    }),
    isEmpty(items) ? {} : { items },
  ]);
}
