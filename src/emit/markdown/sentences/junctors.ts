// Says `anyOf`, `oneOf`, `allOf` and `not` in sentences.
import { A_NUMBER, A_STRING, isEmpty } from "../../../compiler/merge/unions/member-constraints.js";
import { sameJson } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import { cursorsIn, fieldCursors, rootCursor } from "../../../schema/walk.js";
import { markdownCode, markdownText } from "../escape.js";
import { ANYTHING, presenceClause } from "./presence.js";
import { allClauses, allFields, anyValue, sentence, series } from "./words.js";

const INT_OR_STRING = [{ type: "integer" }, { type: "string" }];
const NOTHING: Schema = { not: {} };
const PRESENCE_KEYWORDS = ["required", "properties", "allOf", "anyOf", "oneOf", "not"];
const SIZES = [
  ["minLength", "maxLength", "character"],
  ["minItems", "maxItems", "item"],
  ["minProperties", "maxProperties", "field"],
] as const;

/** A requirement says "must be set", and a condition "is set". */
type Mood = "must" | "is";

/** What a clause is about: the node itself, or a field beneath it. */
interface Subject {
  readonly path: string;
  readonly mood: Mood;
  /** The word that refers to the node itself. */
  readonly pronoun: string;
  /** The field may be absent, and then the clause holds. */
  readonly isOptional?: boolean;
}

const within = (subject: Subject, name: string): string => (subject.path ? `${subject.path}.${name}` : name);
const nounOf = ({ path, pronoun, isOptional }: Subject): string =>
  (path ? markdownCode(path) : pronoun) + (isOptional ? ", if set," : "");

function asksOnlyPresence(schema: Schema): boolean {
  const { properties = {}, allOf = [], anyOf = [], oneOf = [], not } = schema;
  return (
    Object.keys(schema).every((keyword) => PRESENCE_KEYWORDS.includes(keyword)) &&
    Object.values(properties).every((field) => isEmpty(field) || sameJson(field, NOTHING)) &&
    [...allOf, ...anyOf, ...oneOf, ...(not ? [not] : [])].every(asksOnlyPresence)
  );
}

function admits(schema: Schema, present: readonly string[]): boolean {
  const { required = [], properties = {}, allOf = [], anyOf, oneOf, not } = schema;
  const holds = (branch: Schema): boolean => admits(branch, present);
  return (
    required.every((name) => present.includes(name)) &&
    Object.entries(properties).every(([name, field]) => isEmpty(field) || !present.includes(name)) &&
    allOf.every(holds) &&
    (!anyOf || anyOf.some(holds)) &&
    (!oneOf || oneOf.filter(holds).length === 1) &&
    !(not && holds(not))
  );
}

/** One requirement for all of `schema`, if that only asks which fields are set. It is empty if all values pass. */
function asPresence(schema: Schema): string | undefined {
  if (!asksOnlyPresence(schema)) return undefined;
  const named = cursorsIn(schema).flatMap(({ schema: node }) => [
    ...(node.required ?? []),
    ...Object.keys(node.properties ?? {}),
  ]);
  return presenceClause([...new Set(named)].sort(), (present) => admits(schema, present));
}

/** The values of a `not` that has only an enum. */
function excluded({ not = {} }: Schema): Schema["enum"] {
  return Object.keys(not).length === 1 ? not.enum : undefined;
}

/** Whether `predicates` covers the node's `not`. */
function isPlainNot(not: Schema): boolean {
  return excluded({ not }) !== undefined || sameJson(not, A_STRING.not) || sameJson(not, A_NUMBER.not);
}

/** What the node's own keywords ask, without the subject. */
function predicates(schema: Schema, mood: Mood): string[] {
  const [be, have, match] = mood === "must" ? ["must be", "must have", "must match"] : ["is", "has", "matches"];
  const given = <Value>(value: Value | undefined, say: (value: Value) => string): string[] =>
    value === undefined ? [] : [say(value)];
  const count = (size: number | bigint, unit: string): string => `${size} ${unit}${Number(size) === 1 ? "" : "s"}`;
  return [
    ...given(schema.type, (type) => `${be} of type ${markdownText(type)}`),
    ...(sameJson(schema.not, A_STRING.not) ? [`${be} a string`] : []),
    ...(sameJson(schema.not, A_NUMBER.not) ? [`${be} a number`] : []),
    ...given(schema.format, (format) => `${have} the format ${markdownText(format)}`),
    ...given(schema.enum, (values) => `${be} ${anyValue(values)}`),
    ...given(excluded(schema), (values) => `${mood === "must" ? "must not be" : "is not"} ${anyValue(values)}`),
    ...given(schema.minimum, (bound) => `${be} ${schema.exclusiveMinimum ? "greater than" : "at least"} ${bound}`),
    ...given(schema.maximum, (bound) => `${be} ${schema.exclusiveMaximum ? "less than" : "at most"} ${bound}`),
    ...given(schema.multipleOf, (factor) => `${be} a multiple of ${factor}`),
    ...SIZES.flatMap(([least, most, unit]) => [
      ...given(schema[least], (size) => `${have} at least ${count(size, unit)}`),
      ...given(schema[most], (size) => `${have} at most ${count(size, unit)}`),
    ]),
    ...given(schema.pattern, (pattern) => `${match} ${markdownCode(pattern)}`),
  ];
}

function presence(names: readonly string[], isSet: boolean, subject: Subject): string[] {
  const not = isSet ? "" : " not";
  const verb = subject.mood === "must" ? `must${not} be` : `${names.length > 1 ? "are" : "is"}${not}`;
  return names.length > 0 ? [`${allFields(names.map((name) => within(subject, name)))} ${verb} set`] : [];
}

function clause(schema: Schema, subject: Subject): string {
  const fields = fieldCursors(rootCursor(schema)).map(([name, field]) => ({ name, field: field.schema }));
  const refused = fields.filter(({ field }) => sameJson(field, NOTHING)).map(({ name }) => name);
  const constrained = fields.filter(({ name, field }) => !refused.includes(name) && !isEmpty(field));
  const required = schema.required ?? [];
  // To say that a required field has a value is to say that it is set.
  const isImplied = (name: string): boolean => constrained.some((each) => each.name === name && each.field.enum);
  const own = predicates(schema, subject.mood);
  const parts = [
    ...(own.length > 0 ? [`${nounOf(subject)} ${series(own, "and")}`] : []),
    ...presence(
      required.filter((name) => !isImplied(name)),
      true,
      subject,
    ),
    ...constrained.map(({ name, field }) => {
      const isOptional = subject.mood === "is" && !required.includes(name);
      return clause(field, { ...subject, path: within(subject, name), isOptional });
    }),
    ...presence(refused, false, subject),
    ...(schema.items
      ? [clause(schema.items, { ...subject, path: subject.path && `${subject.path}[*]`, pronoun: "each item" })]
      : []),
    ...(schema.allOf ?? []).map((part) => clause(part, subject)),
    ...choices(schema, subject),
  ];
  return allClauses(parts) || `${nounOf(subject)} is anything`;
}

/** Says `not: { properties: { type: { enum } } }`, by which a union's field names the members that lack it. */
function otherValue(test: Schema, subject: Subject): string | undefined {
  const [name = ""] = Object.keys(test.not?.properties ?? {});
  const values = test.not?.properties?.[name]?.enum;
  if (!values || !sameJson(test, { not: { properties: { [name]: { enum: values } } } })) return undefined;
  return `${markdownCode(within(subject, name))} is not ${anyValue(values)}`;
}

/** The clauses for `anyOf`, `oneOf` and `not`. */
function choices({ anyOf, oneOf, not }: Schema, subject: Subject, isOutermost = false): string[] {
  const condition = (branch: Schema): string => clause(branch, { ...subject, mood: "is" });
  const listed = (count: string, branches: readonly Schema[]): string =>
    isOutermost
      ? `${count} of these must hold: ${branches.map((branch, index) => `(${index + 1}) ${condition(branch)}`).join("; ")}`
      : `${count} of these holds (${branches.map(condition).join("; ")})`;
  const plainly = (schema: Schema): string | undefined =>
    subject.mood === "must" && subject.path === "" && subject.pronoun === "it" ? asPresence(schema) : undefined;
  const alternatives = (branches: readonly Schema[]): string => {
    const ofValues = branches.map((branch) => (isLeaf(branch) ? series(predicates(branch, subject.mood), "and") : ""));
    const [first, ...others] = ofValues;
    if (!ofValues.includes(""))
      return [`${nounOf(subject)} ${first ?? ""}`, ...others.map((text) => text.replace(/^must /, ""))].join(", or ");
    // `anyOf: [A, { not: B }]` means "if B, then A". Discriminated unions generate this form.
    const [then, unless, more] = branches;
    const test = !more && unless && Object.keys(unless).join() === "not" && !isLeaf(unless) ? unless.not : undefined;
    if (!then || !test || !isOutermost) return listed("at least one", branches);
    return `when ${otherValue(test, subject) ?? condition(test)}, ${clause(then, subject)}`;
  };
  const negation = (schema: Schema): string =>
    Object.keys(schema).join() === "required" && schema.required?.length === 1
      ? presence(schema.required, false, subject).join()
      : `it ${subject.mood === "must" ? "must not be" : "is not"} the case that (${condition(schema)})`;
  return [
    ...(anyOf?.length && !sameJson(anyOf, INT_OR_STRING) ? [plainly({ anyOf }) ?? alternatives(anyOf)] : []),
    ...(oneOf?.length ? [plainly({ oneOf }) ?? listed("exactly one", oneOf)] : []),
    ...(not && !isPlainNot(not) ? [plainly({ not }) ?? negation(not)] : []),
  ].filter((text) => text !== ANYTHING);
}

/** Whether `predicates` covers everything that the branch requires. */
function isLeaf({ required, properties, items, allOf, anyOf, oneOf, not }: Schema): boolean {
  return !(required ?? properties ?? items ?? allOf ?? anyOf ?? oneOf) && (!not || isPlainNot(not));
}

const THE_NODE: Subject = { path: "", mood: "must", pronoun: "it" };

/** A sentence for each of the node's `anyOf`, `oneOf` and `not`. */
export function junctorSentences(schema: Schema): string[] {
  const negated = predicates({ not: schema.not }, "must").map((predicate) => `it ${predicate}`);
  return [...negated, ...choices(schema, THE_NODE, true)].map(sentence);
}

/** A sentence for all that a part of `allOf` asks. */
export function requirementSentence(schema: Schema): string {
  return sentence(clause(schema, THE_NODE));
}
