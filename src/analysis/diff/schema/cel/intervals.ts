// Decides a comparison of whole numbers by the intervals that they lie in. Each term of a sum is split into cases on
// its own, so a sum over sixteen optional fields takes a few cases for each, and not one for each combination.
import { fitsInt } from "../../../../apiserver/cel/evaluation/values.js";
import type { Typed } from "../../../../apiserver/cel/typing/checker.js";
import { INT } from "../../../../apiserver/cel/typing/types.js";
import { DIFF_LIMITS } from "../../limits.js";
import { type AbstractValue, FALSE, TRUE } from "./abstract-value.js";
import type { Evaluate, Frame } from "./loops.js";
import { OldData } from "./old-data.js";
import type { Part } from "./parts.js";

/** The range of an expression's value. Only an expression that cannot fail has one. */
type Interval = readonly [low: bigint, high: bigint];

const ANY_INT: Interval = [-(2n ** 63n), 2n ** 63n - 1n];
const ANY_SIZE: Interval = [0n, 2n ** 31n];

const ARITHMETIC = new Map<string, (a: bigint, b: bigint) => bigint>([
  ["_+_", (a, b) => a + b],
  ["_-_", (a, b) => a - b],
  ["_*_", (a, b) => a * b],
]);

const least = (values: readonly bigint[]): bigint => values.reduce((a, b) => (a < b ? a : b));
const most = (values: readonly bigint[]): bigint => values.reduce((a, b) => (a > b ? a : b));

/** Returns undefined if a value overflows. */
function spanning(values: readonly bigint[]): Interval | undefined {
  return values.every(fitsInt) ? [least(values), most(values)] : undefined;
}

/** Narrows an interval by the old schema's bounds. */
function bounded({ old: { schema, constraints } }: Part, [low, high]: Interval): Interval {
  const ends = (side: string, round: (value: number) => number): bigint[] =>
    constraints.flatMap((each) => {
      if (each.test !== "bound" || each.side !== side || !each.types.includes(schema.type ?? "string")) return [];
      return [typeof each.value === "bigint" ? each.value : BigInt(round(each.value))];
    });
  return [most([low, ...ends("lower", Math.floor)]), least([high, ...ends("upper", Math.ceil)])];
}

function intervalOf(node: Typed, frame: Frame, evaluate: Evaluate, questions = 0): Interval | undefined {
  const operation = node.kind === "call" ? ARITHMETIC.get(node.name) : undefined;
  if (node.kind === "call" && operation) {
    const [left, right] = node.args.map((each) => intervalOf(each, frame, evaluate));
    return left && right && spanning(left.flatMap((a) => right.map((b) => operation(a, b))));
  }
  const { assumed, side, isReal } = frame.data;
  const { value, part, sizeOf, awaits } = frame.data.asConstant(evaluate(node, frame));
  if (typeof value === "bigint") return [value, value];
  if (!awaits && sizeOf) return bounded(sizeOf, ANY_SIZE);
  if (!awaits) return part?.viewOn(side) === "integer" ? bounded(part, ANY_INT) : undefined;
  if (questions >= DIFF_LIMITS.termQuestions) return undefined;

  const given = (isYes: boolean): Interval | undefined => {
    const data = new OldData(assumed.with({ ...awaits, isYes }), side, isReal);
    return intervalOf(node, { ...frame, data }, evaluate, questions + 1);
  };
  const ifNo = given(false);
  const ifYes = ifNo && given(true);
  return ifYes && spanning([...ifNo, ...ifYes]);
}

/** `name` is `<` or `<=`. Returns undefined unless the intervals decide it. */
export function compareIntervals(
  name: string,
  operands: readonly Typed[],
  frame: Frame,
  evaluate: Evaluate,
): AbstractValue | undefined {
  if (!operands.every(({ type }) => type === INT)) return undefined;
  const [left, right] = operands.map((each) => intervalOf(each, frame, evaluate));
  if (!left || !right) return undefined;
  const holds = (a: bigint, b: bigint): boolean => (name === "_<_" ? a < b : a <= b);
  if (holds(left[1], right[0])) return TRUE;
  return holds(left[0], right[1]) ? undefined : FALSE;
}
