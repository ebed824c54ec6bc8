// Whether some value meets one set of constraints and fails another. When unsure, the answer is yes, so that the change
// counts as breaking.
import { compilePattern } from "../../../apiserver/admission/pattern.js";
import {
  isJsonList,
  isJsonNumber,
  isJsonObject,
  isWhole,
  type JsonNumber,
  type JsonValue,
  sameJson,
} from "../../../core/json.js";
import type { SchemaType } from "../../../schema/crd.js";
import { type Bound, type Constraint, NUMBERS, VALUE_TYPES } from "./constraint.js";
import { patternIncludes } from "./pattern-inclusion.js";

function typeOfValue(value: JsonValue): SchemaType {
  if (isJsonNumber(value)) return isWhole(value) ? "integer" : "number";
  if (isJsonList(value)) return "array";
  return typeof value as SchemaType;
}

function measure(value: JsonValue): JsonNumber {
  if (isJsonNumber(value)) return value;
  if (isJsonObject(value)) return Object.keys(value).length;
  return Array.from(value as Iterable<unknown>).length;
}

/** A value passes every constraint that does not apply to its type. */
function appliesTo(constraint: Constraint, type: SchemaType): boolean {
  if (constraint.test === "bound") return constraint.types.includes(type);
  if (constraint.test === "multipleOf") return NUMBERS.includes(type);
  return constraint.test !== "pattern" || type === "string";
}

function isWithin({ side, value: edge, exclusive }: Bound, value: JsonNumber): boolean {
  const [low, high] = side === "lower" ? [edge, value] : [value, edge];
  return exclusive ? low < high : low <= high;
}

/** Returns undefined for fractions, where the server's floating-point arithmetic decides. */
function isMultiple(value: JsonNumber, factor: JsonNumber): boolean | undefined {
  return isWhole(value) && isWhole(factor) && factor > 0 ? BigInt(value) % BigInt(factor) === 0n : undefined;
}

/** For an integer, the server truncates the bound. An exclusive bound then equals the next inclusive one. */
function asAppliedTo(type: SchemaType, bound: Bound): Bound {
  if (type !== "integer") return bound;
  const whole = typeof bound.value === "bigint" ? bound.value : BigInt(Math.trunc(bound.value));
  const inwards = bound.side === "lower" ? 1n : -1n;
  return { ...bound, value: bound.exclusive ? whole + inwards : whole, exclusive: false };
}

/** Returns undefined if it cannot be decided. */
export function passes(constraint: Constraint, value: JsonValue): boolean | undefined {
  const type = typeOfValue(value);
  if (!appliesTo(constraint, type)) return true;
  switch (constraint.test) {
    case "type":
      return constraint.types.includes(type);
    case "enum":
      return constraint.values.some((each) => sameJson(each, value));
    case "bound":
      return isWithin(asAppliedTo(type, constraint), measure(value));
    case "multipleOf":
      return isMultiple(value as JsonNumber, constraint.value);
    case "pattern":
      return compilePattern(constraint.pattern).pattern?.test(value as string);
    case "format":
      return undefined;
  }
}

function opposite(bound: Bound): Bound {
  return { ...bound, side: bound.side === "lower" ? "upper" : "lower", exclusive: !bound.exclusive };
}

function boundsOverlap(bounds: readonly Bound[], type: SchemaType): boolean {
  const zero: Bound = { test: "bound", types: [type], side: "lower", value: 0, exclusive: false };
  const all = [...bounds.map((bound) => asAppliedTo(type, bound)), ...(NUMBERS.includes(type) ? [] : [zero])];
  return all.every((a) => all.every((b) => a.side === b.side || isWithin(a, b.value)));
}

/** Whether a text that matches all the `known` patterns is sure to match `pattern`. */
function isMatched(pattern: string, known: readonly string[]): boolean {
  return known.some((each) => patternIncludes(pattern, each));
}

function limitsLength(patterns: readonly string[], { side, value }: Bound): boolean {
  const isCount = isWhole(value) && value >= 0;
  return isCount && isMatched(side === "lower" ? `(?s)^.{${value}}` : `(?s)^.{0,${value}}$`, patterns);
}

function typeIsPossible(type: SchemaType, met: readonly Constraint[], failed: readonly Constraint[]): boolean {
  const factors = met.flatMap((each) => (each.test === "multipleOf" ? [each.value] : []));
  const patterns = met.flatMap((each) => (each.test === "pattern" ? [each.pattern] : []));
  const canFail = (constraint: Constraint): boolean => {
    if (!appliesTo(constraint, type)) return false;
    if (constraint.test === "type") return !constraint.types.includes(type);
    if (constraint.test === "pattern") return !isMatched(constraint.pattern, ["", ...patterns]);
    if (constraint.test === "bound" && type === "string") return !limitsLength(patterns, constraint);
    if (constraint.test !== "multipleOf") return true;
    return ![...factors, ...(type === "integer" ? [1] : [])].some((factor) => isMultiple(factor, constraint.value));
  };
  const bounds = (constraints: readonly Constraint[]): Bound[] =>
    constraints.flatMap((each) => (each.test === "bound" && appliesTo(each, type) ? [each] : []));
  return (
    met.every((each) => each.test !== "type" || each.types.includes(type)) &&
    failed.every(canFail) &&
    boundsOverlap([...bounds(met), ...bounds(failed).map(opposite)], type)
  );
}

export function someValueExists(met: readonly Constraint[], failed: readonly Constraint[]): boolean {
  if (failed.some(({ id }) => met.some((each) => each.id === id))) return false;
  const fits = (value: JsonValue): boolean =>
    failed.every((each) => passes(each, value) !== true) && met.every((each) => passes(each, value) !== false);
  const listed = met.find((each) => each.test === "enum");
  if (listed) return listed.values.some(fits);
  return VALUE_TYPES.some((type) =>
    type === "boolean" ? [true, false].some(fits) : typeIsPossible(type, met, failed),
  );
}

/** Whether every value that meets the `known` constraints is sure to meet `goal`. */
export function guarantees(known: readonly Constraint[], goal: Constraint): boolean {
  return !someValueExists(known, [goal]);
}
