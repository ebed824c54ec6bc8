// Upstream: cel-go/cel/library.go optionalLib
import { Duration, List, Optional, sizeOf, Timestamp, Uint, type Value } from "../evaluation/values.js";
import { fail } from "../problems.js";
import { A, BOOL, listOf, optionalOf } from "../typing/types.js";
import { func, method, type Overload, since } from "./overload.js";

const OPTIONAL = optionalOf(A);

function isZero(value: Value): boolean {
  if (value instanceof Timestamp) return value.isZero();
  if (value instanceof Uint || value instanceof Duration) return value.identity === 0n;
  if (value instanceof Optional) return false;
  return value === null || value === false || value === 0 || value === 0n || sizeOf(value) === 0;
}

/** Returns undefined for an empty optional. */
export function contentOf(optional: Value): Value | undefined {
  return optional instanceof Optional ? optional.value : fail("the value is not an optional");
}

function unwrap({ items }: List): List {
  return new List(items.map(contentOf).filter((value) => value !== undefined));
}

export const OPTIONAL_FUNCTIONS: readonly Overload[] = [
  func("optional.of", [A], OPTIONAL, (value) => new Optional(value)),
  func("optional.ofNonZeroValue", [A], OPTIONAL, (value) => new Optional(isZero(value) ? undefined : value)),
  func("optional.none", [], OPTIONAL, () => new Optional()),
  method("hasValue", [OPTIONAL], BOOL, ({ value }) => value !== undefined),
  method("value", [OPTIONAL], A, ({ value }) => (value === undefined ? fail("the optional has no value") : value)),
  method("or", [OPTIONAL, OPTIONAL], OPTIONAL, undefined),
  method("orValue", [OPTIONAL, A], A, undefined),
  ...since("optionalListFunctions", [
    func("optional.unwrap", [listOf(OPTIONAL)], listOf(A), unwrap),
    method("unwrapOpt", [listOf(OPTIONAL)], listOf(A), unwrap),
    method("first", [listOf(A)], OPTIONAL, ({ items }) => new Optional(items[0])),
    method("last", [listOf(A)], OPTIONAL, ({ items }) => new Optional(items.at(-1))),
  ]),
];
