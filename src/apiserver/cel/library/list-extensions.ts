// Upstream: cel-go/ext/lists.go Lists
//
// The functions that give a new list, as in self.sort() and self.distinct().
import { isRangeCount, LIST_PRICES, sortingPrice } from "../cost/list-prices.js";
import { compare, equal } from "../evaluation/compare.js";
import { List, sizeOf, typeNameOf, type Value } from "../evaluation/values.js";
import { fail, Undecided } from "../problems.js";
import { A, DYN, INT, listOf } from "../typing/types.js";
import { ORDERED } from "./lists.js";
import { changedBy, func, method, type Overload } from "./overload.js";

const LIST = listOf(A);

/** Go's sort keeps the order of items with equal keys only up to this length. */
const MOST_SORTED_STABLY = 12;

function slice({ items }: List, start: bigint, end: bigint): List {
  if (start < 0n || start > end || end > items.length) fail(`cannot slice(${start}, ${end}) a list of ${items.length}`);
  return new List(items.slice(Number(start), Number(end)));
}

function flatten({ items }: List, depth = 1n): List {
  if (depth < 0n) fail("flatten() takes no negative depth");
  return new List(
    items.flatMap((item) => (item instanceof List && depth > 0n ? flatten(item, depth - 1n).items : [item])),
  );
}

function distinct({ items }: List): List {
  const kept: Value[] = [];
  for (const item of items) if (!kept.some((other) => equal(item, other))) kept.push(item);
  return new List(kept);
}

function sortByKeys({ items }: List, keys: List): List {
  if (new Set(keys.items.map(typeNameOf)).size > 1) fail("the items of a list must have one type to be sorted");
  const pairs = items.map((item, index) => ({ item, key: keys.items[index] ?? null }));
  pairs.sort((a, b) => compare(a.key, b.key));
  const hasTie = pairs.some(({ item, key }, index) => {
    const next = pairs[index + 1];
    return next !== undefined && equal(key, next.key) && !equal(item, next.item);
  });
  if (hasTie && items.length > MOST_SORTED_STABLY) throw new Undecided("it sorts different items that have one key");
  return new List(pairs.map(({ item }) => item));
}

function range(count: bigint): List {
  return new List(Array.from({ length: Number(count) }, (_, index) => BigInt(index)));
}

function checkedRange(count: bigint): List {
  return isRangeCount(count) ? range(count) : fail(`lists.range() cannot give ${count} items`);
}

export const LIST_EXTENSIONS: readonly Overload[] = [
  method("slice", [LIST, INT, INT], LIST, slice, LIST_PRICES.slice),
  { ...method("flatten", [listOf(LIST)], LIST, flatten, LIST_PRICES.flatten), runsOn: [LIST] },
  ...changedBy(
    "negativeDepthCharge",
    method("flatten", [listOf(DYN), INT], listOf(DYN), flatten, LIST_PRICES.flattenToAnyDepth),
    { price: LIST_PRICES.flattenToDepth },
  ),
  method("reverse", [LIST], LIST, ({ items }) => new List(items.toReversed()), LIST_PRICES.reverse),
  { ...method("distinct", [LIST], LIST, distinct, LIST_PRICES.distinct), passes: sizeOf },
  ...changedBy("checkedListRange", func("lists.range", [INT], listOf(INT), checkedRange, LIST_PRICES.checkedRange), {
    run: (count) => range(count as bigint),
    price: LIST_PRICES.range,
  }),
  ...ORDERED.flatMap((type) => [
    method("sort", [listOf(type)], listOf(type), (list) => sortByKeys(list, list), sortingPrice(type, "items")),
    method("@sortBy", [LIST, listOf(type)], LIST, sortByKeys, sortingPrice(type, "keys")),
  ]),
];
