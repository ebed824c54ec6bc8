// JSON helpers for code that runs on every read of an object. Those of core/json.ts compare and print through
// json-stable-stringify, which takes several times as long.
import { isJsonList, isJsonNumber, isJsonObject, type JsonValue, ownValue, setMember } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";

export type Members = Record<string, JsonValue | undefined>;

export function memberOf(value: MaybeJson, key: string): MaybeJson {
  return isJsonObject(value) ? ownValue(value, key) : undefined;
}

export function childOf(value: MaybeJson, step: string | number): MaybeJson {
  return typeof step === "string" ? memberOf(value, step) : isJsonList(value) ? value[step] : undefined;
}

/** A copy in which one member is replaced or, for `undefined`, removed. */
export function withMember(object: Readonly<Members>, key: string, value: MaybeJson): Members {
  const copy: Members = {};
  for (const name of Object.keys(object)) {
    const member = name === key ? value : object[name];
    if (member !== undefined) setMember(copy, name, member);
  }
  if (value !== undefined) setMember(copy, key, value);
  return copy;
}

/** Copies lists and plain objects. Anything else, such as a client's `Date`, is kept as it is. */
export function copyOf<Value>(value: Value): Value {
  if (isJsonList(value)) return value.map(copyOf) as Value;
  if (!isJsonObject(value) || value instanceof Date) return value;
  const copy: Members = {};
  for (const key of Object.keys(value)) {
    const member = value[key];
    if (member !== undefined) setMember(copy, key, copyOf(member));
  }
  return copy as Value;
}

/** The server sends keys sorted, and checking that is faster than sorting. */
export function sortedKeys(object: object): string[] {
  const keys = Object.keys(object);
  for (let index = 1; index < keys.length; index++)
    if ((keys[index - 1] ?? "") > (keys[index] ?? "")) return keys.sort();
  return keys;
}

/** Keys come out sorted, as the server sends them, so that no function's result depends on their order. */
export function sortedCopy(value: JsonValue): JsonValue {
  if (typeof value !== "object" || value === null) return value;
  if (isJsonList(value)) return value.map(sortedCopy);
  const copy: Members = {};
  for (const key of sortedKeys(value)) setMember(copy, key, sortedCopy(value[key] ?? null));
  return copy;
}

/** Neither value may have a member that is `undefined`. */
export function isSame(a: MaybeJson, b: MaybeJson): boolean {
  if (a === b) return true;
  if (isJsonList(a)) return isJsonList(b) && a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  // A large number comes back from the server as a bigint with the same digits.
  if (!isJsonObject(a) || !isJsonObject(b)) return isJsonNumber(a) && isJsonNumber(b) && String(a) === String(b);
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isSame(a[key], ownValue(b, key)));
}

/** JSON with sorted keys and every digit. */
export function sortedJson(value: JsonValue, showNumber: (value: number) => string = String): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "number") return showNumber(value);
  if (isJsonList(value)) return `[${value.map((item) => sortedJson(item, showNumber)).join()}]`;
  if (!isJsonObject(value)) return String(value);
  let text = "";
  for (const key of sortedKeys(value)) {
    const member = value[key];
    if (member !== undefined) text += `${text && ","}${JSON.stringify(key)}:${sortedJson(member, showNumber)}`;
  }
  return `{${text}}`;
}
