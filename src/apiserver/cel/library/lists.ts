// Upstream: apiserver/pkg/cel/library/lists.go Lists
// Upstream: cel-go/ext/sets.go Sets
import { PRICES } from "../cost/prices.js";
import { compare, equal } from "../evaluation/compare.js";
import { checkedInt, Duration, type List, sizeOf, typeNameOf, Uint, type Value } from "../evaluation/values.js";
import { fail } from "../problems.js";
import { A, BOOL, BYTES, DOUBLE, DURATION, INT, listOf, STRING, TIMESTAMP, type Type, UINT } from "../typing/types.js";
import { func, method, type Overload } from "./overload.js";

const LIST = listOf(A);
export const ORDERED: readonly Type[] = [INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP, STRING, BYTES];

/** The server treats two items that it cannot order as equal, as in a list of int-or-string. */
function orderOrZero(a: Value, b: Value): number {
  return (typeof a === "string") === (typeof b === "string") ? compare(a, b) : 0;
}

function extreme(name: string, sign: number): (list: List) => Value {
  return ({ items }) => {
    if (items.length === 0) fail(`${name}() of an empty list`);
    return items.reduce((best, item) => (orderOrZero(item, best) === sign ? item : best));
  };
}

function isSorted({ items }: List): boolean {
  return items.slice(1).every((item, index) => orderOrZero(items[index] ?? null, item) <= 0);
}

function sum<Native extends Value>(type: Type<Native>, zero: Native, add: (a: Native, b: Native) => Native): Overload {
  const checked = (item: Value): Native =>
    typeNameOf(item) === type.name ? (item as Native) : fail(`sum() cannot add a ${typeNameOf(item)}`);
  return method("sum", [listOf(type)], type, ({ items }) => items.map(checked).reduce(add, zero), PRICES.traverse);
}

const holds = ({ items }: List, wanted: Value): boolean => items.some((item) => equal(item, wanted));
const holdsAll = (list: List, wanted: List): boolean => wanted.items.every((item) => holds(list, item));

const SET_FUNCTIONS = [
  func("sets.contains", [LIST, LIST], BOOL, holdsAll, PRICES.sets),
  func("sets.equivalent", [LIST, LIST], BOOL, (a, b) => holdsAll(a, b) && holdsAll(b, a), PRICES.setsBothWays),
  func("sets.intersects", [LIST, LIST], BOOL, (a, b) => a.items.some((item) => holds(b, item)), PRICES.sets),
];

export const LIST_FUNCTIONS: readonly Overload[] = [
  ...ORDERED.flatMap((type) => [
    method("isSorted", [listOf(type)], BOOL, isSorted, PRICES.traverse),
    method("min", [listOf(type)], type, extreme("min", -1), PRICES.traverse),
    method("max", [listOf(type)], type, extreme("max", 1), PRICES.traverse),
  ]),
  sum(INT, 0n, (a, b) => checkedInt(a + b)),
  sum(UINT, new Uint(0n), (a, b) => new Uint(a.value + b.value)),
  sum(DOUBLE, 0, (a, b) => a + b),
  sum(DURATION, new Duration(0n), (a, b) => new Duration(a.nanoseconds + b.nanoseconds)),
  method(
    "indexOf",
    [LIST, A],
    INT,
    ({ items }, wanted) => BigInt(items.findIndex((item) => equal(item, wanted))),
    PRICES.traverse,
  ),
  method(
    "lastIndexOf",
    [LIST, A],
    INT,
    ({ items }, wanted) => BigInt(items.findLastIndex((item) => equal(item, wanted))),
    PRICES.traverse,
  ),
  ...SET_FUNCTIONS.map((overload) => ({ ...overload, passes: (a: Value, b: Value) => Math.min(sizeOf(a), sizeOf(b)) })),
];
