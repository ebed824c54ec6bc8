// Upstream: none
// The server keeps a bound as a float64, and truncates that to an int64 to validate a whole number. So it takes 0 for a
// `minimum` of 0.5, and refuses 1 for a `multipleOf` of 0.5. These forms make it do what such a bound says.
import { isJsonNumber, isWhole, type JsonNumber, type JsonValue, sameJson, withoutUndefined } from "../core/json.js";
import { type Release, RELEASES } from "../core/release.js";
import type { Schema, ValidationRule } from "../schema/crd.js";
import { INT_OR_STRING, VALIDATIONS } from "../schema/keywords.js";
import { BOUND_KEYWORDS, numberFindings } from "./admission/schema/numbers.js";

export type BoundKeyword = (typeof BOUND_KEYWORDS)[number];

/** The keywords that may need an exact form. */
export const INEXACT_KEYWORDS = ["enum", ...BOUND_KEYWORDS] as const;

export interface ExactForm {
  /** The keywords that must go. */
  readonly removed: readonly (keyof Schema)[];
  readonly condition?: Schema;
  /** Preferred to the condition, but not allowed inside a junctor. */
  readonly rule?: ValidationRule;
}

export const EXCLUSIVE = { minimum: "exclusiveMinimum", maximum: "exclusiveMaximum" } as const;

const INT64_END = 2n ** 63n;
/** The greatest float64 that is an int64 too. */
const LAST_INT64_FLOAT = INT64_END - 1024n;
const MOST_DECIMALS = 15;
const TRIED_MULTIPLES = 1000;

/** Adding 0 turns -0 into 0. */
const withoutSignedZero = (value: number): number => value + 0;

function sideForm(
  side: keyof typeof EXCLUSIVE,
  bound: JsonNumber,
  schema: Schema,
  declared: Schema,
): ExactForm | undefined {
  const isExclusive = schema[EXCLUSIVE[side]] === true;
  const isMinimum = side === "minimum";
  const removed = [side, EXCLUSIVE[side]];
  const orElse = (other: JsonNumber): ExactForm => ({
    removed,
    condition: { anyOf: [{ [side]: bound, ...(isExclusive && { [EXCLUSIVE[side]]: true }) }, { [side]: other }] },
  });
  if (isWhole(bound)) {
    if (!isInteger(declared)) return !isMinimum && Number(bound) >= INT64_END ? orElse(LAST_INT64_FLOAT) : undefined;
    const excess = isMinimum ? -INT64_END - BigInt(bound) : BigInt(bound) - (INT64_END - 1n);
    // Every integer is within it. On an int32 it is a mistake, which `check` reports.
    return excess >= (isExclusive ? 1n : 0n) && declared.format !== "int32" ? { removed } : undefined;
  }
  const nearestWithin = withoutSignedZero((isMinimum ? Math.ceil : Math.floor)(Number(bound)));
  if (isInteger(declared)) return { removed, condition: { [side]: nearestWithin } };
  const cut = withoutSignedZero(Math.trunc(Number(bound)));
  if (cut === nearestWithin) return isExclusive ? orElse(cut) : undefined;
  return isExclusive ? undefined : { removed: [], condition: { not: { [isMinimum ? "maximum" : "minimum"]: cut } } };
}

const isInteger = (declared: Schema): boolean => declared.type === "integer" || declared[INT_OR_STRING] === true;

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** 0.25 is 25 units on a scale of 100. */
function asDecimal(step: number): { units: number; scale: number } | undefined {
  for (let decimals = 1; decimals <= MOST_DECIMALS; decimals++) {
    const scale = 10 ** decimals;
    const units = Math.round(step * scale);
    if (units / scale === step && Number.isSafeInteger(units)) return { units, scale };
  }
  return undefined;
}

/** A multiple that the release refuses because its division is inexact, as 0.29 is for a step of 0.01. */
export function refusedMultiple(step: number, release: Release): number | undefined {
  const { units = step, scale = 1 } = asDecimal(step) ?? {};
  const multiples = Array.from({ length: TRIED_MULTIPLES }, (_, index) => ((index + 1) * units) / scale);
  return [...multiples, ...multiples.map((each) => -each)].find(
    (value) => !isWhole(value) && numberFindings({ multipleOf: step }, value, () => value, release).length > 0,
  );
}

const STEP_MESSAGE = "must be a multiple of ";

function stepForm(step: number, declared: Schema): ExactForm | undefined {
  const decimal = asDecimal(step);
  if (!decimal) return undefined;
  const { units, scale } = decimal;
  const removed = ["multipleOf"] as const;
  const ofWholes = { multipleOf: units / greatestDivisor(units, scale) };
  if (isInteger(declared)) return { removed, condition: ofWholes };
  // Cut to 2, a step of 2.5 would let in every even number.
  const condition = { anyOf: [{ multipleOf: step, ...(step > 1 && { not: { multipleOf: 1 } }) }, ofWholes] };
  // The form must not depend on the release. What the oldest one accepts, the later ones do too.
  if (refusedMultiple(step, RELEASES[0]) === undefined) return { removed, condition };
  // Dividing two whole numbers gives the same float as reading the decimal does.
  const rule = `double(int(self / ${step} + (self < 0.0 ? -0.5 : 0.5)) * ${units}) / ${scale}.0 == self`;
  return { removed, condition, rule: { rule, message: STEP_MESSAGE + String(step) } };
}

/** The server truncates a value before it compares it with a whole choice, so that 1.5 passes for 1. */
function enumForm(choices: readonly JsonValue[] = [], declared: Schema): ExactForm | undefined {
  const numbers = choices.filter(isJsonNumber);
  if (declared.type !== "number" || !numbers.some(isWhole)) return undefined;
  const [fractions, whole] = [numbers.filter((each) => !isWhole(each)), { multipleOf: 1 }];
  return { removed: [], condition: fractions.length > 0 ? { anyOf: [{ enum: fractions }, whole] } : whole };
}

/**
 * Returns undefined for a bound that is already exact, or that has no exact form. Within a junctor, `declared` is the
 * node outside it that has the value's type.
 */
export function exactFormOf(keyword: BoundKeyword | "enum", schema: Schema, declared = schema): ExactForm | undefined {
  if (keyword === "enum") return enumForm(schema.enum, declared);
  const bound = schema[keyword];
  if (bound === undefined) return undefined;
  if (keyword !== "multipleOf") return sideForm(keyword, bound, schema, declared);
  return isWhole(bound) ? undefined : stepForm(Number(bound), declared);
}

/** The bounds that a condition or a rule may be the exact form of. */
function boundsNamedBy({ anyOf = [] }: Schema, message = ""): Schema {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = anyOf[0] ?? {};
  const step = message.startsWith(STEP_MESSAGE) ? Number(message.slice(STEP_MESSAGE.length)) : multipleOf;
  return withoutUndefined({ minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf: step });
}

/**
 * The node with plain bounds, if `generate` writes those as exactly this node's conditions and rule. It returns
 * undefined for a node with no such forms, and for one that has other conditions or an inexact bound as well.
 */
export function withPlainBounds(schema: Schema): Schema | undefined {
  if (schema.type !== "number") return undefined;
  const { allOf = [], anyOf, [VALIDATIONS]: rules = [], ...rest } = schema;
  const conditions = anyOf ? [{ anyOf }, ...allOf] : allOf;
  const named = [...conditions.map((each) => boundsNamedBy(each)), boundsNamedBy({}, rules.at(-1)?.message)];
  const plain = named.reduce<Schema>((merged, bounds) => ({ ...merged, ...bounds }), rest);
  const forms = INEXACT_KEYWORDS.flatMap((keyword) => exactFormOf(keyword, plain) ?? []);
  const wanted = forms.flatMap(({ condition, rule }) => (rule ? [] : (condition ?? [])));
  const rule = forms.at(-1)?.rule;
  const removed = forms.flatMap((form) => form.removed);
  const kept = Object.fromEntries(Object.entries(plain).filter(([key]) => !removed.includes(key as keyof Schema)));
  const placed =
    wanted.length === 1 && wanted[0]?.anyOf ? wanted[0] : { allOf: wanted.length > 0 ? wanted : undefined };
  const others = rule ? rules.slice(0, -1) : rules;
  const written = { ...kept, ...placed, [VALIDATIONS]: rule ? [...others, rule] : schema[VALIDATIONS] };
  if (forms.length === 0 || !sameJson(withoutUndefined(written), schema)) return undefined;
  return others.length > 0 ? { ...plain, [VALIDATIONS]: others } : plain;
}
