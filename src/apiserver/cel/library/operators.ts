// Upstream: cel-go/common/stdlib/standard.go Functions
import { PRICES } from "../cost/prices.js";
import { compare, equal } from "../evaluation/compare.js";
import { DataList } from "../evaluation/data-lists.js";
import {
  Boxed,
  checkedInt,
  Duration,
  fingerprint,
  List,
  Mapping,
  sizeOf,
  Timestamp,
  Uint,
  Unreadable,
  type Value,
} from "../evaluation/values.js";
import { fail } from "../problems.js";
import {
  A,
  B,
  BOOL,
  BYTES,
  DOUBLE,
  DURATION,
  INT,
  listOf,
  mapOf,
  optionalOf,
  STRING,
  TIMESTAMP,
  type Type,
  UINT,
} from "../typing/types.js";
import { changedBy, func, method, type Overload } from "./overload.js";

const LIST = listOf(A);
const MAP = mapOf(A, B);

function wholeArithmetic(name: string, compute: (a: bigint, b: bigint) => bigint): Overload[] {
  return [
    func(name, [INT, INT], INT, (a, b) => checkedInt(compute(a, b))),
    func(name, [UINT, UINT], UINT, (a, b) => new Uint(compute(a.value, b.value))),
  ];
}

function quotient(a: bigint, b: bigint): bigint {
  return b === 0n ? fail("division by zero") : a / b;
}

function remainder(a: bigint, b: bigint): bigint {
  if (b === 0n) fail("modulus by zero");
  return a - (b < 0n ? checkedInt(a / b) : a / b) * b;
}

function later({ nanoseconds, offset }: Timestamp, by: bigint): Timestamp {
  return new Timestamp(nanoseconds + by, offset).inRange();
}

function concatenate(list: List, other: List): List {
  if (list instanceof DataList) return list.plus(other);
  // The other list is given as it is, so it keeps its list type.
  return list.items.length === 0 ? other : new List(list.items.concat(other.items));
}

function isEqual(a: Value, b: Value): boolean {
  return a !== null && b instanceof Boxed && b.equalityError !== undefined ? fail(b.equalityError) : equal(a, b);
}

/** The order of the operands matters, since the left one decides how two values are compared. */
function isIn(wanted: Value, list: List): boolean {
  return list.items.some((item) => (list instanceof DataList ? equal(item, wanted) : equal(wanted, item)));
}

const ARITHMETIC = [
  func("_+_", [BYTES, BYTES], BYTES, (a, b) => Buffer.concat([a, b]), PRICES.concatenate),
  func("_+_", [DOUBLE, DOUBLE], DOUBLE, (a, b) => a + b),
  func("_+_", [DURATION, DURATION], DURATION, (a, b) => new Duration(a.nanoseconds + b.nanoseconds)),
  func("_+_", [DURATION, TIMESTAMP], TIMESTAMP, (a, b) => later(b, a.nanoseconds)),
  func("_+_", [TIMESTAMP, DURATION], TIMESTAMP, (a, b) => later(a, b.nanoseconds)),
  ...wholeArithmetic("_+_", (a, b) => a + b),
  func("_+_", [LIST, LIST], LIST, concatenate, PRICES.concatenateLists),
  func("_+_", [STRING, STRING], STRING, (a, b) => a + b, PRICES.concatenate),
  func("_-_", [DOUBLE, DOUBLE], DOUBLE, (a, b) => a - b),
  func("_-_", [DURATION, DURATION], DURATION, (a, b) => new Duration(a.nanoseconds - b.nanoseconds)),
  func("_-_", [TIMESTAMP, DURATION], TIMESTAMP, (a, b) => later(a, -b.nanoseconds)),
  func("_-_", [TIMESTAMP, TIMESTAMP], DURATION, (a, b) => new Duration(a.nanoseconds - b.nanoseconds)),
  ...wholeArithmetic("_-_", (a, b) => a - b),
  func("_*_", [DOUBLE, DOUBLE], DOUBLE, (a, b) => a * b),
  ...wholeArithmetic("_*_", (a, b) => a * b),
  func("_/_", [DOUBLE, DOUBLE], DOUBLE, (a, b) => a / b),
  ...wholeArithmetic("_/_", quotient),
  ...wholeArithmetic("_%_", remainder),
  func("-_", [DOUBLE], DOUBLE, (a) => -a),
  func("-_", [INT], INT, (a) => checkedInt(-a)),
];

const NUMBERS: readonly Type[] = [INT, UINT, DOUBLE];

function ordering(name: string, holds: (order: number) => boolean): Overload[] {
  const run = (a: Value, b: Value): boolean => holds(compare(a, b));
  return [
    ...NUMBERS.flatMap((left) => NUMBERS.map((right) => func(name, [left, right], BOOL, run))),
    ...[BOOL, TIMESTAMP, DURATION].map((type: Type) => func(name, [type, type], BOOL, run)),
    ...[STRING, BYTES].map((type: Type) => func(name, [type, type], BOOL, run, PRICES.compare)),
  ];
}

/** Returns undefined if there is no such element. */
export function elementAt(container: Value, key: Value): Value | undefined {
  if (container instanceof Mapping) return container.get(key);
  if (!(container instanceof List)) return undefined;
  const index = key instanceof Uint ? key.value : key;
  const isWhole = typeof index === "bigint" || Number.isInteger(index);
  const item = isWhole ? container.items[Number(index)] : fail(`${fingerprint(key)} is not an index`);
  return item instanceof Unreadable ? fail("+ cannot add times, bytes or built values to a field's list") : item;
}

export const OPERATORS: readonly Overload[] = [
  func("_?_:_", [BOOL, A, A], A, undefined),
  func("_&&_", [BOOL, BOOL], BOOL, undefined, PRICES.free),
  func("_||_", [BOOL, BOOL], BOOL, undefined, PRICES.free),
  func("@notFalse", [BOOL], BOOL, undefined),
  func("@insert", [MAP, A, B], MAP, undefined),
  func("@insert", [MAP, MAP], MAP, undefined),
  func("_[_]", [LIST, INT], A, undefined),
  func("_[_]", [MAP, A], B, undefined),
  ...["_[_]", "_[?_]"].flatMap((name) => [
    func(name, [optionalOf(LIST), INT], optionalOf(A), undefined),
    func(name, [optionalOf(MAP), A], optionalOf(B), undefined),
  ]),
  func("_[?_]", [LIST, INT], optionalOf(A), undefined),
  func("_[?_]", [MAP, A], optionalOf(B), undefined),

  func("!_", [BOOL], BOOL, (a) => !a),
  ...changedBy("libraryEqualityCost", func("_==_", [A, A], BOOL, isEqual, PRICES.equal), { price: PRICES.compare }),
  func("_!=_", [A, A], BOOL, (a, b) => !equal(a, b), PRICES.compare),
  ...ordering("_<_", (order) => order < 0),
  ...ordering("_<=_", (order) => order <= 0),
  ...ordering("_>_", (order) => order > 0),
  ...ordering("_>=_", (order) => order >= 0),
  ...ARITHMETIC,
  func("_in_", [A, LIST], BOOL, isIn, PRICES.inList),
  func("_in_", [A, MAP], BOOL, (key, map) => map.get(key) !== undefined),
  ...[BYTES, LIST, MAP, STRING].flatMap((type: Type) =>
    [func, method].map((define) => define("size", [type], INT, (value) => BigInt(sizeOf(value)))),
  ),
];
