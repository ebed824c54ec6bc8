// Upstream: cel-go/ext/lists.go estimateAllocatingListCall, trackAllocatingListCall
//
// The costs of the functions that give a new list. An estimate rounds up, and a charge rounds down.
import { List, sizeOf, type Value } from "../evaluation/values.js";
import { BYTES, STRING, type Type } from "../typing/types.js";
import { LIST_COST, type Operand, type Price } from "./prices.js";
import { capped, exactly, type Size, UNLIMITED } from "./sizes.js";

const BASE_COST = 1 + LIST_COST;
const PAIR_COST = 2;
const PAIR_OF_TEXTS_COST = 2.1;

/** The server takes `size` for that of the result, even where it is the number of comparisons. */
function estimate(size: Size, factor = 1): ReturnType<Price["estimate"]> {
  return { cost: capped(BASE_COST + Math.ceil(size.max * factor)), size };
}

const charge = (size: number, factor = 1): number => BASE_COST + Math.floor(Math.max(0, size * factor));

const squared = ({ min, max }: Size): Size => ({ min: capped(min * min), max: capped(max * max) });

function literalOr({ literal }: Operand, otherwise: number): number {
  return typeof literal === "bigint" ? Math.max(0, Number(literal)) : otherwise;
}

function chargeForPairs(list: Value | undefined): number {
  const first = list instanceof List ? list.items[0] : undefined;
  const isText = typeof first === "string" || first instanceof Uint8Array;
  return charge(sizeOf(list) ** 2, isText ? PAIR_OF_TEXTS_COST : PAIR_COST);
}

const MOST_IN_RANGE = 1_000_000n;

/** Whether the newer servers give `lists.range()` of this count. */
export const isRangeCount = (count: bigint): boolean => count >= 0n && count <= MOST_IN_RANGE;

const RANGE: Price = {
  estimate: (count) => estimate(exactly(literalOr(count, UNLIMITED))),
  charge: ([count]) => charge(Number(count)),
};

const ONE_PASS: Price = { estimate: ({ size }) => estimate(size), charge: ([list]) => charge(sizeOf(list)) };

const TO_DEPTH: Price = {
  estimate: ({ size }, depth) => estimate(size, literalOr(depth, UNLIMITED)),
  charge: ([list, depth]) => charge(sizeOf(list), Number(depth)),
};

export const LIST_PRICES = {
  slice: {
    estimate: (list, start, end) => {
      const length = literalOr(end, list.size.max) - literalOr(start, 0);
      // The server's subtraction wraps around.
      return estimate(exactly(length < 0 ? UNLIMITED : length));
    },
    charge: ([list, from, to]) => {
      const [start, end] = [Number(from), Number(to)];
      return charge(start >= 0 && start <= end && end <= sizeOf(list) ? end - start : 1);
    },
  },
  flatten: ONE_PASS,
  flattenToDepth: TO_DEPTH,
  flattenToAnyDepth: {
    ...TO_DEPTH,
    charge: ([list, depth]) => charge(sizeOf(list), Number(depth) < 0 ? 1 : Number(depth)),
  },
  reverse: ONE_PASS,
  distinct: { estimate: ({ size }) => estimate(squared(size), PAIR_COST), charge: ([list]) => chargeForPairs(list) },
  range: RANGE,
  checkedRange: { ...RANGE, charge: ([count]) => charge(isRangeCount(count as bigint) ? Number(count) : 1) },
} as const satisfies Record<string, Price>;

/** Sorting costs as much as comparing each pair, of the list's own items or of the keys that follow it. */
export function sortingPrice(type: Type, by: "items" | "keys"): Price {
  const factor = type === STRING || type === BYTES ? PAIR_OF_TEXTS_COST : PAIR_COST;
  return {
    estimate: (list, keys) => estimate(squared((by === "keys" ? keys : list).size), factor),
    charge: ([list, keys = list]) => chargeForPairs(keys),
    needsKnownOverload: true,
  };
}
