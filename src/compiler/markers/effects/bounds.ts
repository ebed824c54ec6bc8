// The effects of the markers that bound a value. When a field and its type both have a bound, the tighter one holds.
import { EXCLUSIVE } from "../../../apiserver/exact-bounds.js";
import { isWhole, type JsonNumber } from "../../../core/json.js";
import type { Located } from "../../../core/location.js";
import { typeOf, valueOf, withKeyword, withLoser, withoutKeywords } from "../../model/node.js";
import type { Keyword, SchemaNode } from "../../model/resolved.js";
import type { Sibling } from "../definition.js";
import { BadValue } from "../written-value.js";

type Side = keyof typeof EXCLUSIVE;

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
  if (typeOf(node) === "number" || isWhole(value)) return;
  throw new BadValue(
    `is ${value}, a fraction, but the value is an integer`,
    "Use a whole number, or make the type number.",
  );
}

function withBound(node: SchemaNode, side: Side, bound: Located<JsonNumber>, exclusive: boolean): SchemaNode {
  requireWhole(node, bound.value);
  const earlier = valueOf(node, side);
  const tightened = withTighter(node, side, bound, side === "minimum" ? "highest" : "lowest");
  if (valueOf(tightened, side) !== bound.value) return tightened;
  if (exclusive) return withKeyword(tightened, EXCLUSIVE[side], { value: true, at: bound.at });
  return earlier === bound.value ? tightened : withoutKeywords(tightened, EXCLUSIVE[side]);
}

/** controller-gen makes a bound exclusive with a second marker, which is taken into account here. */
export function inclusiveBound(side: Side) {
  return (node: SchemaNode, bound: Located<JsonNumber>, siblings: readonly Sibling[]): SchemaNode =>
    withBound(node, side, bound, siblings.findLast(({ name }) => name === `${side}IsExclusive`)?.value === true);
}

export function exclusiveBound(side: Side) {
  return (node: SchemaNode, bound: Located<JsonNumber>): SchemaNode => withBound(node, side, bound, true);
}

/** If the declaration has no bound of its own, controller-gen's second marker makes the type's bound exclusive. */
export function exclusivity(side: Side) {
  return (node: SchemaNode, { value, at }: Located<boolean>, siblings: readonly Sibling[]): SchemaNode => {
    if (!value || siblings.some(({ name }) => name === side)) return node;
    const bound = valueOf(node, side);
    if (bound === undefined) throw new BadValue(`has no ${side} to make exclusive`, `Add the ${side}.`);
    return withBound(node, side, { value: bound, at }, true);
  };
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
