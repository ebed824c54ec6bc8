// A schema says nothing about a map's keys, so what their type says becomes a rule.
import { type StringFormat, stringFormat } from "../../../apiserver/formats/known.js";
import { onOneLine } from "../../../core/excerpt.js";
import { isJsonNumber, type JsonNumber, type JsonValue, showJson } from "../../../core/json.js";
import type { Location } from "../../../core/location.js";
import type { Schema, ValidationRule } from "../../../schema/crd.js";
import { INT_OR_STRING, VALIDATIONS } from "../../../schema/keywords.js";
import { IMMUTABLE_RULE } from "../../markers/effects/generated-rules.js";
import type { NodeRule, SchemaNode } from "../../model/resolved.js";
import { celString, replaceVariables, variablesIn } from "../cel-text.js";
import { INT32_RANGE } from "../unions/member-constraints.js";
import { withoutProse } from "./to-schema.js";

/** Thrown when no rule can express the keys' type. The message finishes "The keys cannot be checked: ". */
export class UncheckableKeys extends Error {}

interface KeyTest {
  readonly text: string;
  /** The server's cost estimate, which assumes an empty key. It is hard-coded so that merging need not load CEL. */
  readonly cost: number;
  /** It finishes "each key must". */
  readonly words: string;
}

interface Key {
  readonly variable: string;
  readonly type: "string" | "int" | "double";
}

/** The texts that JavaScript gives for numbers. To TypeScript, no other text is a numeric key. */
const NUMBER_SYNTAX = {
  int: { pattern: "^(0|-?[1-9][0-9]*)$", words: "be a whole number" },
  double: { pattern: String.raw`^-?(0|[1-9]\d*)(\.\d*[1-9])?(e[-+]\d+)?$`, words: "be a number" },
};

type FormatTest = (key: string) => Omit<KeyTest, "words">;

const namedFormat =
  (name: string): FormatTest =>
  (key) => ({ text: `!format.${name}().validate(${key}).hasValue()`, cost: 4 });
const ipFamily =
  (family: number): FormatTest =>
  (key) => ({ text: `isIP(${key}) && ip(${key}).family() == ${family}`, cost: 4 });

const FORMAT_TESTS: Readonly<Partial<Record<StringFormat, FormatTest>>> = {
  byte: namedFormat("byte"),
  cidr: (key) => ({ text: `isCIDR(${key})`, cost: 1 }),
  date: namedFormat("date"),
  "date-time": namedFormat("datetime"),
  ipv4: ipFamily(4),
  ipv6: ipFamily(6),
  "k8s-long-name": namedFormat("dns1123Subdomain"),
  "k8s-short-name": namedFormat("dns1123Label"),
  uri: namedFormat("uri"),
  uuid: namedFormat("uuid"),
};

const valueText = ({ variable, type }: Key): string => (type === "string" ? variable : `${type}(${variable})`);
const valueCost = ({ type }: Key): number => (type === "string" ? 1 : 2);

function literal(value: JsonValue, { type }: Key): string {
  if (typeof value === "string") return celString(value);
  return type === "double" && isJsonNumber(value) && /^-?\d+$/.test(String(value)) ? `${value}.0` : showJson(value);
}

function matches({ variable }: Key, pattern: string, words = `match ${pattern}`): KeyTest {
  const cost = 1 + Math.ceil(Array.from(pattern).length / 4);
  return { text: `${variable}.matches(${celString(pattern)})`, cost, words };
}

function joined(tests: readonly KeyTest[], operator: "&&" | "||"): KeyTest {
  return {
    text: tests.map(({ text }) => text).join(` ${operator} `),
    cost: tests.reduce((sum, { cost }) => sum + cost, 0),
    words: tests.map(({ words }) => words).join(operator === "&&" ? " and " : ", or "),
  };
}

/** Each choice is a list of tests that must all hold. If one is empty, every key passes. */
function either(choices: readonly (readonly KeyTest[])[]): KeyTest[] {
  if (choices.some((tests) => tests.length === 0)) return [];
  if (choices.length <= 1) return choices.flat();
  const test = joined(
    choices.map((tests) => joined(tests, "&&")),
    "||",
  );
  return [{ ...test, text: `(${test.text})` }];
}

function boundTests(schema: Schema, key: Key): KeyTest[] {
  const given = (bound: JsonNumber | undefined, test: (bound: JsonNumber) => KeyTest): KeyTest[] =>
    bound === undefined ? [] : [test(bound)];
  const length = (operator: string, words: string) => (size: JsonNumber) => ({
    text: `${key.variable}.size() ${operator} ${size}`,
    cost: 3,
    words: `have ${words} ${size} ${size === 1 ? "character" : "characters"}`,
  });
  const magnitude = (operator: string, words: string) => (bound: JsonNumber) => ({
    text: `${valueText(key)} ${operator} ${literal(bound, key)}`,
    cost: 3,
    words: `be ${words} ${bound}`,
  });
  return [
    ...given(schema.minLength, length(">=", "at least")),
    ...given(schema.maxLength, length("<=", "at most")),
    ...given(schema.minimum, schema.exclusiveMinimum ? magnitude(">", "above") : magnitude(">=", "at least")),
    ...given(schema.maximum, schema.exclusiveMaximum ? magnitude("<", "below") : magnitude("<=", "at most")),
    ...given(schema.multipleOf, (factor) => {
      if (key.type !== "int") throw new UncheckableKeys("a rule can apply @multipleOf only to an integer type");
      return { text: `${valueText(key)} % ${factor} == 0`, cost: 4, words: `be a multiple of ${factor}` };
    }),
  ];
}

function formatTests({ format }: Schema, key: Key): KeyTest[] {
  if (key.type !== "string") return format === "int32" ? boundTests(INT32_RANGE, key) : [];
  if (format === undefined || format === "password") return [];
  const known = stringFormat(format);
  const test = known && FORMAT_TESTS[known];
  if (!test) throw new UncheckableKeys(`rules have no test for the format ${format}`);
  return [{ ...test(key.variable), words: `have the format ${format}` }];
}

/** The cost of a user's rule is not known here. `check` reports it if it is too high. */
function ruleTest({ rule, message = rule }: ValidationRule, key: Key): KeyTest[] {
  // A key cannot change: another key is another entry.
  if (rule === IMMUTABLE_RULE.rule) return [];
  if (variablesIn(rule).includes("oldSelf"))
    throw new UncheckableKeys("a rule on them uses oldSelf, but a key has no old value");
  return [{ text: `(${replaceVariables(rule, () => valueText(key))})`, cost: 0, words: `pass the check "${message}"` }];
}

function testsOf(schema: Schema, key: Key): KeyTest[] {
  const { enum: values, pattern, allOf = [], anyOf } = schema;
  if (schema.not ?? schema.oneOf) throw new UncheckableKeys("their schema has a not or a oneOf");
  const listed = values && {
    text: `${valueText(key)} in [${values.map((value) => literal(value, key)).join(", ")}]`,
    cost: valueCost(key) + 10 + values.length,
    words: `be one of ${values.map(showJson).join(", ")}`,
  };
  return [
    ...boundTests(schema, key),
    ...(listed ? [listed] : []),
    ...(pattern === undefined ? [] : [matches(key, pattern)]),
    ...formatTests(schema, key),
    ...allOf.flatMap((part) => testsOf(part, key)),
    ...either(anyOf?.map((branch) => testsOf(branch, key)) ?? []),
    ...(schema[VALIDATIONS] ?? []).flatMap((rule) => ruleTest(rule, key)),
  ];
}

function testsOfType(schema: Schema, variable: string): KeyTest[] {
  if (schema.type === "string") return testsOf(schema, { variable, type: "string" });
  if (schema[INT_OR_STRING] || (schema.type !== "integer" && schema.type !== "number"))
    throw new UncheckableKeys("a tag is on a type that is neither all strings nor all numbers");
  const key = { variable, type: schema.type === "integer" ? "int" : "double" } as const;
  const { pattern, words } = NUMBER_SYNTAX[key.type];
  return [matches(key, pattern, words), ...testsOf(schema, key)];
}

/** A variable name that no rule on the keys already uses. */
function freeVariable(schemas: readonly Schema[]): string {
  const words = new Set(schemas.flatMap((each) => each[VALIDATIONS] ?? []).flatMap(({ rule }) => rule.split(/\W+/)));
  let name = "k";
  while (words.has(name)) name += "k";
  return name;
}

/** `all` spends this much on each entry, beside its test. */
const LOOP_COST = 3;

/** The rule that every key is of one of `types`. Returns undefined if every string is a valid key. */
export function keysRule(types: readonly SchemaNode[], at: Location): NodeRule | undefined {
  const schemas = types.map(withoutProse);
  const variable = freeVariable(schemas);
  const tests = either(schemas.map((schema) => testsOfType(schema, variable)));
  if (tests.length === 0) return undefined;
  const { text, cost, words } = joined(tests, "&&");
  const value = { rule: `self.all(${variable}, ${text})`, message: onOneLine(`each key must ${words}`) };
  return { value, at, costPerKey: LOOP_COST + cost };
}

/** What `self[k]` costs beyond `k`. */
const INDEX_COST = 2;

/** The rule that a value whose key is of one of `types` has the type `wanted`, which is narrower than `values`. */
export function narrowedValuesRule(
  types: readonly SchemaNode[],
  wanted: SchemaNode,
  values: SchemaNode | undefined,
  at: Location,
): NodeRule | undefined {
  const [schemas, schema, general] = [types.map(withoutProse), withoutProse(wanted), values && withoutProse(values)];
  const isMixed = general?.[INT_OR_STRING] === true;
  const type = schema.type === "string" ? "string" : isMixed || schema.type === "integer" ? "int" : "double";
  if (!["string", "integer", "number"].includes(schema.type ?? "") || general?.nullable)
    throw new UncheckableKeys(
      "some of them have values of another type, and a rule can test only a string or a number",
    );
  const variable = freeVariable([...schemas, schema]);
  const value = `self[${variable}]`;
  // Each test fails on the other type. `type(x) == int` is avoided: the server prices it by the map's size.
  const ofType =
    type === "string"
      ? { text: `${value}.size() >= 0`, cost: 3, words: "be a string" }
      : { text: `${value} % 1 == 0`, cost: 3, words: "be a number" };
  const tests = [...(isMixed ? [ofType] : []), ...testsOf(schema, { variable: value, type })];
  if (tests.length === 0) return undefined;
  const key = joined(either(schemas.map((each) => testsOfType(each, variable))), "&&");
  const { text, cost, words } = joined(tests, "&&");
  const rule = `self.all(${variable}, ${key.text ? `!(${key.text}) || ` : ""}${text})`;
  const message = onOneLine(`a value must ${words}${key.text && ` if its key would ${key.words}`}`);
  return { value: { rule, message }, at, costPerKey: LOOP_COST + 1 + key.cost + cost + INDEX_COST * tests.length };
}
