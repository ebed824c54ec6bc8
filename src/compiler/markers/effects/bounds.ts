// Of two bounds, the tighter holds.
import { isWhole, type JsonNumber } from "../../../core/json.js";
import type { Located } from "../../../core/location.js";
import { typeOf, valueOf, withKeyword, withLoser, withoutKeywords } from "../../model/node.js";
import type { Keyword, SchemaNode } from "../../model/resolved.js";
import { BadValue } from "../written-value.js";

const EXCLUSIVE = { minimum: "exclusiveMinimum", maximum: "exclusiveMaximum" } as const;

export type Side = keyof typeof EXCLUSIVE;

export function withTighter(
  node: SchemaNode,
  keyword: Keyword,
  bound: Located<JsonNumber>,
  keep: "highest" | "lowest",
): SchemaNode {
  const earlier = valueOf(node, keyword) as JsonNumber | undefined;
  const loses = earlier !== undefined && (keep === "highest" ? earlier > bound.value : earlier < bound.value);
  return (loses ? withLoser : withKeyword)(node, keyword, bound, "tighter-bound");
}

function requireWhole(node: SchemaNode, value: JsonNumber): void {
  if (typeOf(node) !== "integer" || isWhole(value)) return;
  throw new BadValue(
    `is ${value}, a fraction, but the value is an integer`,
    "Use a whole number, or make the type number.",
  );
}

export function withBound(node: SchemaNode, side: Side, bound: Located<JsonNumber>, exclusive: boolean): SchemaNode {
  requireWhole(node, bound.value);
  const earlier = valueOf(node, side);
  const tightened = withTighter(node, side, bound, side === "minimum" ? "highest" : "lowest");
  if (valueOf(tightened, side) !== bound.value) return tightened;
  if (exclusive) return withKeyword(tightened, EXCLUSIVE[side], { value: true, at: bound.at });
  return earlier === bound.value ? tightened : withoutKeywords(tightened, EXCLUSIVE[side]);
}

export function withFactor(node: SchemaNode, factor: Located<JsonNumber>): SchemaNode {
  requireWhole(node, factor.value);
  const earlier = valueOf(node, "multipleOf");
  const divides = (small: JsonNumber, large: JsonNumber): boolean => Number.isInteger(Number(large) / Number(small));
  if (earlier === undefined || divides(earlier, factor.value))
    return withKeyword(node, "multipleOf", factor, "tighter-bound");
  if (divides(factor.value, earlier)) return withLoser(node, "multipleOf", factor, "tighter-bound");
  return { ...node, constraints: [...node.constraints, { value: { multipleOf: factor.value }, at: factor.at }] };
}
