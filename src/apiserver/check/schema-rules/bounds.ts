// Upstream: none
// The server keeps a bound as a float64, and truncates that to an int64 to validate a whole number, even of type
// number.
import { isWhole, type JsonNumber, sameJson } from "../../../core/json.js";
import type { Release } from "../../../core/release.js";
import type { Schema } from "../../../schema/crd.js";
import type { SchemaCursor } from "../../../schema/walk.js";
import { BOUND_KEYWORDS, isInt64, rangeMissedBy, toInt64 } from "../../admission/schema/numbers.js";
import { type BoundKeyword, exactFormOf, refusedMultiple } from "../../exact-bounds.js";
import { hasFeature, SINCE } from "../../features.js";
import type { SchemaRule } from "../rule.js";

/** Says how the server changes a whole bound that is too large for it, if it does. */
function sizeEffect(keyword: BoundKeyword, bound: JsonNumber): string | undefined {
  const kept = Number(bound);
  if (kept > 0 && !isInt64(kept)) {
    const result = keyword === "minimum" ? "takes" : "refuses";
    return `overflows when it is converted from a float64 to an int64, so the server ${result} every whole number`;
  }
  const isRounded = typeof bound === "bigint" && Number.isFinite(kept) && BigInt(kept) !== bound;
  return isRounded ? `becomes ${BigInt(kept)} in the server's float64` : undefined;
}

function fractionEffect(keyword: BoundKeyword, bound: JsonNumber, schema: Schema): string | undefined {
  const cut = toInt64(bound);
  const cutting = `is cut to ${cut} when the value is a whole number`;
  if (keyword === "multipleOf") return cut === 0n ? `${cutting}, so the server refuses all of those` : cutting;
  const isWithin = keyword === "minimum" ? cut > bound : cut < bound;
  const isTaken = !(keyword === "minimum" ? schema.exclusiveMinimum : schema.exclusiveMaximum);
  return isWithin === isTaken ? undefined : `${cutting}, so the server ${isTaken ? "takes" : "refuses"} ${cut}`;
}

/** Whether the bound is written in the form that makes up for the server's truncation. */
function hasExactForm(keyword: BoundKeyword, { schema, parent, steps }: SchemaCursor): boolean {
  const { anyOf, not } = exactFormOf(keyword, schema)?.condition ?? {};
  if (anyOf) return steps[0] === "anyOf" && sameJson(parent?.schema.anyOf, anyOf);
  return not !== undefined && [schema, ...(schema.allOf ?? [])].some((part) => sameJson(part.not, not));
}

function effectOf(
  keyword: BoundKeyword,
  bound: JsonNumber,
  cursor: SchemaCursor,
  release: Release,
): string | undefined {
  if (!hasExactForm(keyword, cursor))
    return isWhole(bound) ? sizeEffect(keyword, bound) : fractionEffect(keyword, bound, cursor.schema);
  const refused = keyword === "multipleOf" ? refusedMultiple(Number(bound), release) : undefined;
  return refused === undefined ? undefined : `is not exact as a float64, so the server refuses ${refused}`;
}

/** A client in Go cannot decode a value beyond the format's range, and Kubernetes 1.36 holds the bound itself to it. */
function isBeyondInt32(bound: JsonNumber, { type, format }: Schema): boolean {
  return type === "integer" && format === "int32" && (bound < -(2 ** 31) || bound >= 2 ** 31);
}

export const boundsKeepTheirValue: SchemaRule = (cursor, report, vocabulary, release) => {
  const { schema } = cursor;
  for (const keyword of BOUND_KEYWORDS) {
    const bound = schema[keyword];
    if (bound === undefined) continue;
    const effect = effectOf(keyword, bound, cursor, release);
    const missed = hasFeature(release, "numberRanges") ? rangeMissedBy(Number(bound), schema) : undefined;
    if (missed !== undefined) {
      const when = rangeMissedBy(bound, schema) ? "" : " once it is a float64";
      const message = `${vocabulary.keyword(keyword, bound)} is not ${missed}${when}, so Kubernetes ${release} refuses every value.`;
      report("unusable-bound", { at: [keyword], message, fix: `Use a bound that is ${missed}, or remove it.` });
      continue;
    }
    if (effect === undefined && isBeyondInt32(bound, schema)) {
      report("unusable-bound", {
        at: [keyword],
        message: `${vocabulary.keyword(keyword, bound)} is beyond the range of an int32, so from Kubernetes ${SINCE.numberRanges} on the server refuses every value.`,
        fix: vocabulary.either({
          file: "Use format: int64, or a bound within int32.",
          types: "Use Int64, or a bound within int32.",
        }),
      });
    }
    if (effect === undefined) continue;
    const fix = isWhole(bound) ? undefined : "Use a whole number, or say it with a CEL rule.";
    report("unusable-bound", { at: [keyword], message: `${vocabulary.keyword(keyword, bound)} ${effect}.`, fix });
  }
};
