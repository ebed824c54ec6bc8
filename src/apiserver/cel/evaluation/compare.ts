// Upstream: cel-go/common/types/util.go Equal
// Upstream: cel-go/common/types/compare.go compareDoubleInt
import { fail } from "../problems.js";
import { DataObject } from "./data.js";
import { DataList } from "./data-lists.js";
import { Boxed, Duration, List, Mapping, Optional, Timestamp, typeNameOf, Uint, type Value } from "./values.js";

function asNumber(value: Value): number | bigint | undefined {
  if (typeof value === "bigint" || typeof value === "number") return value;
  return value instanceof Uint ? value.value : undefined;
}

export function order<Ordered extends number | bigint | string>(a: Ordered, b: Ordered): number {
  return Number(a > b) - Number(a < b);
}

/** An integer that is compared with a double is converted to a double first. */
function orderNumbers(a: number | bigint, b: number | bigint): number {
  if (Number.isNaN(a) || Number.isNaN(b)) return NaN;
  return typeof a === typeof b ? order(a, b) : order(Number(a), Number(b));
}

export function equal(a: Value | undefined, b: Value | undefined): boolean {
  if (a === undefined || b === undefined || typeof a === "string") return a === b;
  const [x, y] = [asNumber(a), asNumber(b)];
  if (x !== undefined && y !== undefined) return orderNumbers(x, y) === 0;
  if (a instanceof Uint8Array) return b instanceof Uint8Array && Buffer.compare(a, b) === 0;
  if (a instanceof List) return b instanceof List && equalLists(a, b);
  if (a instanceof Mapping) return b instanceof Mapping && equalMappings(a, b);
  if (a instanceof Optional) return b instanceof Optional && equal(a.value, b.value);
  if (!(a instanceof Boxed && b instanceof Boxed)) return a === b;
  return a.typeName === b.typeName && a.identity === b.identity && b.equalityError === undefined;
}

/** The list type of the left operand decides whether order matters. */
function equalLists(a: List, b: List): boolean {
  if (a.items.length !== b.items.length) return false;
  if (a instanceof DataList && a.isKeyed) return a.hasSameItems(b, equal);
  return a.items.every((item, index) => equal(item, b.items[index]));
}

function equalMappings(a: Mapping, b: Mapping): boolean {
  if (a.size !== b.size) return false;
  return a instanceof DataObject ? a.hasSameFields(b, equal) : a.keys().every((key) => equal(a.get(key), b.get(key)));
}

/** Gives -1, 0 or 1, and fails for values that have no order. */
export function compare(a: Value, b: Value): number {
  const [x, y] = [asNumber(a), asNumber(b)];
  if (x !== undefined && y !== undefined) {
    const result = orderNumbers(x, y);
    return Number.isNaN(result) ? fail("NaN values cannot be ordered") : result;
  }
  // JavaScript orders strings by UTF-16 units, which is not the order of code points.
  if (typeof a === "string" && typeof b === "string") return Buffer.compare(Buffer.from(a), Buffer.from(b));
  if (typeof a === "boolean" && typeof b === "boolean") return Number(a) - Number(b);
  if (a instanceof Uint8Array && b instanceof Uint8Array) return Buffer.compare(a, b);
  if ((a instanceof Duration && b instanceof Duration) || (a instanceof Timestamp && b instanceof Timestamp)) {
    return order(a.nanoseconds, b.nanoseconds);
  }
  return fail(`${typeNameOf(a)} and ${typeNameOf(b)} cannot be ordered`);
}
