// Upstream: apiserver/pkg/cel/library/quantity.go quantityCompareTo
// Upstream: apiserver/pkg/cel/library/semverlib.go semverCompareTo
import type { Value } from "../evaluation/values.js";
import { BOOL, INT, type Type } from "../typing/types.js";
import { method, type Overload } from "./overload.js";

/** The methods that quantities and versions have in place of `<` and `>`. */
export function comparisonMethods<Native extends Value>(
  type: Type<Native>,
  order: (a: Native, b: Native) => number,
): Overload[] {
  return [
    method("isLessThan", [type, type], BOOL, (a, b) => order(a, b) < 0),
    method("isGreaterThan", [type, type], BOOL, (a, b) => order(a, b) > 0),
    method("compareTo", [type, type], INT, (a, b) => BigInt(order(a, b))),
  ];
}
