// Candidates for a string, a number or a boolean. The caller validates each one.
import fc from "fast-check";
import { FORMAT_CHECKS } from "../apiserver/formats/checks.js";
import { stringFormat } from "../apiserver/formats/known.js";
import type { JsonValue } from "../core/json.js";
import type { Schema } from "../schema/crd.js";
import { INT_OR_STRING } from "../schema/keywords.js";
import { matchingText } from "./matching-text.js";
import type { Random } from "./random.js";

/** Short ones repeat, which makes equal items. The others are those that break a careless split or lookup. */
const AWKWARD_TEXTS = ["", "a", "b", "0", "a b", "a,b", "a=b", "a:b", "a/b", "é😀", '"\n', "constructor", "__proto__"];

/** For rules such as `isURL(self)`, which random text does not meet. */
const TYPICAL_TEXTS = [
  "a",
  "a-1",
  "1",
  "1h",
  "1Gi",
  "1.2.3",
  "example.com",
  "https://example.com/a",
  "192.0.2.1",
  "192.0.2.0/24",
  "/a",
];

/** Zero and signs, a fraction, and what a change of units divides without a rest. */
const AWKWARD_NUMBERS = [0, 1, -1, 2, 0.5, 60, 100, 1000, 1024, 3600];

/** For a pattern or a format, which few of the fixed values meet. */
const EDGE_DRAWS = 16;

/** Without bounds, numbers stay this small, so that a change of units does not leave the range of exact integers. */
const DEFAULT_RANGE = 2 ** 31 - 1;

const FORMATTED: Readonly<Record<string, (() => fc.Arbitrary<string>) | undefined>> = {
  byte: () => fc.base64String({ minLength: 4 }),
  date: () => timestamps().map((text) => text.slice(0, "2000-01-01".length)),
  "date-time": () =>
    fc.oneof(
      timestamps(),
      timestamps().map((text) => text.replace(/\.\d+Z/, "Z")),
    ),
  duration: () => fc.tuple(fc.nat(999), fc.constantFrom("ms", "s", "m", "h", "h30m")).map((parts) => parts.join("")),
  ipv4: () => fc.ipV4(),
  uuid: () => fc.uuid(),
};

function timestamps(): fc.Arbitrary<string> {
  return fc
    .date({ min: new Date(0), max: new Date("2100-01-01"), noInvalidDate: true })
    .map((date) => date.toISOString());
}

function someText(schema: Schema, random: Random, isRetry: boolean): string | undefined {
  const minLength = Number(schema.minLength ?? 0);
  const format = stringFormat(schema.format ?? "");
  if (schema.pattern && (!format || random.chance(0.5))) return matchingText(schema.pattern, minLength, random);
  const formatted = format && FORMATTED[format];
  if (format) return formatted ? random.draw(format, formatted) : FORMAT_CHECKS[format].example;
  if (random.chance(isRetry ? 0.6 : 0.3)) return random.pick(isRetry ? TYPICAL_TEXTS : AWKWARD_TEXTS);
  const maxLength = Math.max(minLength, Math.min(Number(schema.maxLength ?? Infinity), minLength + 12));
  return random.draw(`text ${minLength} ${maxLength}`, () => fc.string({ minLength, maxLength }));
}

function someNumber(schema: Schema, isWhole: boolean, random: Random): number | undefined {
  const safe = (bound: number | bigint): number =>
    Math.max(-Number.MAX_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, Number(bound)));
  const low = safe(schema.minimum ?? Math.min(0, Number(schema.maximum ?? 0)) - DEFAULT_RANGE);
  const high = safe(schema.maximum ?? (low < DEFAULT_RANGE ? DEFAULT_RANGE : low + DEFAULT_RANGE));
  const step = Number(schema.multipleOf ?? (isWhole || random.chance(0.4) ? 1 : 0));
  if (low > high) return undefined;
  // Adding 0 turns -0, which JSON does not keep, into 0.
  if (step <= 0) return random.draw(`double ${low} ${high}`, () => fc.double({ min: low, max: high, noNaN: true })) + 0;
  const [min, max] = [Math.ceil(low / step), Math.floor(high / step)].map((bound) => BigInt(bound)) as [bigint, bigint];
  if (min > max) return undefined;
  const small = BigInt(random.below(4));
  if (small >= min && small <= max && random.chance(0.3)) return Number(small) * step;
  // A fault at a bound is common, so the bounds must not be left to luck.
  if (random.chance(0.15)) return Number(random.chance(0.5) ? min : max) * step + 0;
  return Number(random.draw(`integer ${min} ${max}`, () => fc.bigInt({ min, max }))) * step + 0;
}

/** The values that the schema itself names, also inside a junctor. */
function choicesIn(schema: Schema): JsonValue[] {
  const branches = [...(schema.allOf ?? []), ...(schema.anyOf ?? []), ...(schema.oneOf ?? [])];
  return [...(schema.enum ?? []), ...branches.flatMap(choicesIn)];
}

/** `hints` are the literals of the rules that can see this value. */
export function someScalar(
  schema: Schema,
  hints: readonly JsonValue[],
  random: Random,
  isRetry: boolean,
): JsonValue | undefined {
  const choices = choicesIn(schema);
  if (choices.length > 0 && (schema.enum || !isRetry)) return random.pick(choices);
  const isText = schema.type === "string" || (schema[INT_OR_STRING] === true && random.chance(0.5));
  if (schema.type === "boolean") return random.chance(0.5);
  const known = [schema.default, schema.example, ...hints].filter(
    (value) => typeof value === (isText ? "string" : "number"),
  );
  if (known.length > 0 && random.chance(isRetry ? 0.5 : 0.15)) return random.pick(known);
  if (!isText) return someNumber(schema, schema.type !== "number", random);
  const patterns = [schema, ...(schema.allOf ?? []), ...(schema.anyOf ?? [])].flatMap(({ pattern }) => pattern ?? []);
  return someText({ ...schema, pattern: random.pick(patterns) }, random, isRetry);
}

/** The candidates that are tried whatever the seed is. The emptiest comes first. */
export function edgeScalars(schema: Schema, hints: readonly JsonValue[], random: Random): JsonValue[] {
  if (schema.enum) return [...schema.enum];
  if (schema.type === "boolean") return [false, true];
  const named = [schema.default, ...choicesIn(schema), ...hints];
  const drawn = Array.from({ length: EDGE_DRAWS }, () => someScalar(schema, hints, random, false));
  const texts = schema.type === "string" || !schema.type ? [...AWKWARD_TEXTS, ...TYPICAL_TEXTS] : [];
  const numbers = schema.type === "string" ? [] : [...AWKWARD_NUMBERS, schema.minimum, schema.maximum];
  return [...new Set([...texts, ...numbers, ...named, ...drawn])].filter((value) => value !== undefined);
}

/** A value for a field that has no type. */
export function someJson(random: Random): JsonValue {
  return random.pick([true, 1, 1.5, "a", [], [1, { a: null }], {}, { a: { b: "c" } }]) ?? null;
}

export function someKey(random: Random): string {
  return random.pick(["a", "b", "c", "a.b/c", "1", "constructor", "__proto__"]) ?? "a";
}
