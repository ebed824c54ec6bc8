// Upstream: kube-openapi/pkg/validation/validate/validator.go numberValidator.Validate
// Upstream: kube-openapi/pkg/validation/validate/values.go MultipleOfNativeType, IsValueValidAgainstRange
// Upstream: swag/conv/convert.go IsFloat64AJSONInteger
// Numbers as the server has them: int64 when they are whole and fit, and float64 otherwise. Bounds are always float64,
// and are truncated to int64 to be compared with an integer.
import { isJsonNumber, isWhole, type JsonNumber, type JsonValue } from "../../../core/json.js";
import type { Release } from "../../../core/release.js";
import type { Schema } from "../../../schema/crd.js";
import type { Redacted } from "../../../schema/secrets.js";
import { hasFeature } from "../../features.js";
import { keywordFinding, showBriefly, type ValueFinding } from "../../value-finding.js";

const INT64_END = 2 ** 63;
const WHOLE_TOLERANCE = 1e-9;

export function isInt64(value: JsonValue | undefined): boolean {
  return isJsonNumber(value) && isWhole(value) && value >= -INT64_END && value < INT64_END;
}

/** Converts as Go does: it rounds towards zero, and gives the least int64 for a number that does not fit. */
export function toInt64(float: JsonNumber): bigint {
  const whole = Math.trunc(Number(float));
  return BigInt(isInt64(whole) ? whole : -INT64_END);
}

/** The server also takes a float that is very near an integer. Older releases want it just above a positive one. */
export function countsAsInteger(float: number, release: Release): boolean {
  if (Math.abs(float) > Number.MAX_SAFE_INTEGER) return false;
  if (Number.isInteger(float)) return true;
  if (hasFeature(release, "nearestIntegers")) {
    const nearest = Math.round(Math.abs(float));
    return Math.abs(Math.abs(float) - nearest) < WHOLE_TOLERANCE * nearest;
  }
  const whole = Math.trunc(float);
  return whole > 0 && (float - whole) / (float + whole) < WHOLE_TOLERANCE;
}

function isMultiple(value: JsonNumber, factor: JsonNumber, release: Release): boolean {
  if (isInt64(value)) return toInt64(factor) > 0n && BigInt(value) % toInt64(factor) === 0n;
  const [float, step] = [Number(value), Number(factor)];
  return step > 0 && countsAsInteger(step < 1 ? (1 / step) * float : float / step, release);
}

function multipleFindings(
  { multipleOf }: Schema,
  value: JsonNumber,
  shown: Redacted,
  release: Release,
): ValueFinding[] {
  if (multipleOf === undefined || isMultiple(value, multipleOf, release)) return [];
  const fix =
    isInt64(value) && !isWhole(multipleOf)
      ? `For a whole number the server cuts ${multipleOf} to ${toInt64(multipleOf)}. Use a rule in the CRD instead.`
      : undefined;
  return [keywordFinding("multipleOf", `must be a multiple of ${multipleOf}, not ${showBriefly(shown())}`, fix)];
}

const BOUNDS = [
  { keyword: "minimum", exclusive: "exclusiveMinimum", open: "greater than", closed: "at least" },
  { keyword: "maximum", exclusive: "exclusiveMaximum", open: "less than", closed: "at most" },
] as const;

function boundFindings(schema: Schema, value: JsonNumber, shown: Redacted): ValueFinding[] {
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
    return [
      keywordFinding(
        keyword,
        `must be ${schema[exclusive] === true ? open : closed} ${bound}, not ${showBriefly(shown())}`,
        fix,
      ),
    ];
  });
}

export const BOUND_KEYWORDS = ["minimum", "maximum", "multipleOf"] as const;

/** Names the type that a number should have and lacks. The server parses its shortest digits, so -2^63 is no int64. */
export function rangeMissedBy(number: JsonNumber, schema: Schema): string | undefined {
  const { type, format } = schema;
  if (schema["x-kubernetes-int-or-string"]) return undefined;
  if (type === "number" && format === "float")
    return Number.isFinite(Math.fround(Number(number))) ? undefined : "a float32";
  if (type !== "integer") return undefined;
  const bits = format === "int32" ? 32 : 64;
  const whole = /^-?\d+$/.test(String(number)) ? BigInt(String(number)) : undefined;
  return whole !== undefined && BigInt.asIntN(bits, whole) === whole ? undefined : `an int${bits}`;
}

/** A bound that is outside the range of its own type refuses every value. */
export function rangeFindings(schema: Schema, value: JsonValue, shown: Redacted): ValueFinding[] {
  if (!isJsonNumber(value)) return [];
  const missed = rangeMissedBy(value, schema);
  const ofBounds = BOUND_KEYWORDS.flatMap((keyword) => {
    const range = schema[keyword] === undefined ? undefined : rangeMissedBy(Number(schema[keyword]), schema);
    const message = `cannot be checked against the ${keyword} ${schema[keyword]}, which is not ${range}`;
    return range === undefined ? [] : [keywordFinding(keyword, message, "Change the CRD's bound.")];
  });
  return missed === undefined
    ? ofBounds
    : [keywordFinding("range", `must be ${missed}, not ${showBriefly(shown())}`), ...ofBounds];
}

export function numberFindings(schema: Schema, value: JsonValue, shown: Redacted, release: Release): ValueFinding[] {
  return isJsonNumber(value)
    ? [...boundFindings(schema, value, shown), ...multipleFindings(schema, value, shown, release)]
    : [];
}
