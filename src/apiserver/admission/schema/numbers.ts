// Numbers as the server has them: int64 when they are whole and fit, and float64 otherwise. Bounds are always
// float64, and are cut to int64 to be compared with an integer.
import { isJsonNumber, isWhole, type JsonNumber, type JsonValue } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import type { Violation } from "./violation.js";

const INT64_END = 2 ** 63;
const WHOLE_TOLERANCE = 1e-9;

export function isInt64(value: JsonValue | undefined): boolean {
  return isJsonNumber(value) && isWhole(value) && value >= -INT64_END && value < INT64_END;
}

/** Go's conversion: towards zero, and to the least int64 for what does not fit. */
export function toInt64(float: JsonNumber): bigint {
  const whole = Math.trunc(Number(float));
  return BigInt(isInt64(whole) ? whole : -INT64_END);
}

/** A float passes for whole if it is, or if it is a hair above a positive integer. */
export function passesForWhole(float: number): boolean {
  if (Math.abs(float) > Number.MAX_SAFE_INTEGER) return false;
  const whole = Math.trunc(float);
  return float === whole || (whole > 0 && (float - whole) / (float + whole) < WHOLE_TOLERANCE);
}

function isMultiple(value: JsonNumber, factor: JsonNumber): boolean {
  if (isInt64(value)) return toInt64(factor) > 0n && BigInt(value) % toInt64(factor) === 0n;
  const [float, step] = [Number(value), Number(factor)];
  return step > 0 && passesForWhole(step < 1 ? (1 / step) * float : float / step);
}

function multipleViolations({ multipleOf }: Schema, value: JsonNumber): Violation[] {
  if (multipleOf === undefined || isMultiple(value, multipleOf)) return [];
  const fix =
    isInt64(value) && !isWhole(multipleOf)
      ? `For a whole number the server cuts ${multipleOf} to ${toInt64(multipleOf)}. Use a rule in the CRD instead.`
      : undefined;
  return [{ keyword: "multipleOf", says: `must be a multiple of ${multipleOf}, not ${value}`, fix }];
}

const BOUNDS = [
  { keyword: "minimum", exclusive: "exclusiveMinimum", open: "greater than", closed: "at least" },
  { keyword: "maximum", exclusive: "exclusiveMaximum", open: "less than", closed: "at most" },
] as const;

function boundViolations(schema: Schema, value: JsonNumber): Violation[] {
  return BOUNDS.flatMap(({ keyword, exclusive, open, closed }) => {
    const written = schema[keyword];
    if (written === undefined) return [];
    const [actual, bound] = isInt64(value) ? [BigInt(value), toInt64(written)] : [Number(value), Number(written)];
    const isWithin = keyword === "minimum" ? actual > bound : actual < bound;
    if (isWithin || (actual === bound && schema[exclusive] !== true)) return [];
    const isAltered = bound < written || bound > written;
    const fix = isAltered
      ? `For a whole number the server takes ${written} as ${bound}. Change the CRD's bound.`
      : undefined;
    return [{ keyword, says: `must be ${schema[exclusive] === true ? open : closed} ${bound}, not ${value}`, fix }];
  });
}

export function numberViolations(schema: Schema, value: JsonValue): Violation[] {
  return isJsonNumber(value) ? [...boundViolations(schema, value), ...multipleViolations(schema, value)] : [];
}
