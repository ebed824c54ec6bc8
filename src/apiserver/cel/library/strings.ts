// Upstream: cel-go/ext/strings.go Strings
//
// CEL's string functions. Their indices count code points, and JavaScript's count UTF-16 units.
import type { Release } from "../../../core/release.js";
import { type Feature, hasFeature } from "../../features.js";
import { PRICES } from "../cost/prices.js";
import { lengthOf, List, typeNameOf, type Value } from "../evaluation/values.js";
import { OWN_LIMITS } from "../limits.js";
import { fail, Undecided } from "../problems.js";
import { BOOL, DYN, INT, listOf, STRING } from "../typing/types.js";
import { interpolate, quote } from "./interpolation.js";
import { changedBy, func, inEachRelease, method, type Overload } from "./overload.js";

const STRINGS = listOf(STRING);

/** Where in the JavaScript string a code point starts. */
function unitIndex(text: string, index: bigint): number {
  const length = lengthOf(text);
  if (index < 0n || index > length) fail(`index out of range: ${index}`);
  return length === text.length ? Number(index) : [...text].slice(0, Number(index)).join("").length;
}

function substring(text: string, start: bigint, end = BigInt(lengthOf(text))): string {
  const [from, to] = [unitIndex(text, start), unitIndex(text, end)];
  return from <= to ? text.slice(from, to) : fail(`the substring starts at ${start}, after its end at ${end}`);
}

function charAt(text: string, index: bigint): string {
  const [character = ""] = text.slice(unitIndex(text, index));
  return character;
}

function search(direction: "indexOf" | "lastIndexOf", text: string, part: string, from: bigint): bigint {
  if (part === "") return from;
  if (from >= lengthOf(text)) return -1n;
  const found = text[direction](part, unitIndex(text, from));
  return found < 0 ? -1n : BigInt(lengthOf(text.slice(0, found)));
}

function lastIndexOf(text: string, part: string): bigint {
  const length = lengthOf(text);
  return part === "" ? BigInt(length) : search("lastIndexOf", text, part, BigInt(Math.max(0, length - 1)));
}

/** Older releases fail where a search starts at or past the end, as any does in an empty string. */
function failingPastEnd(feature: Feature, overload: Overload): Overload[] {
  const run = (text: Value, part: Value, ...rest: Value[]): Value => {
    const [from = 0n] = rest as bigint[];
    if (part !== "" && from >= lengthOf(text as string)) fail(`index out of range: ${from}`);
    return overload.run?.(text, part, ...rest) ?? null;
  };
  return changedBy(feature, overload, { run });
}

/** Gives at most `count` parts, with the rest joined to the last. A negative count keeps them all. */
function atMost(parts: string[], count: bigint, separator: string): string[] {
  if (count < 0n || count >= parts.length) return parts;
  const last = Number(count) - 1;
  return count === 0n ? [] : [...parts.slice(0, last), parts.slice(last).join(separator)];
}

function split(text: string, separator: string, count = -1n): List {
  return new List(atMost(separator === "" ? [...text] : text.split(separator), count, separator));
}

function replace(text: string, old: string, replacement: string, count = -1n): string {
  const between = old === "" ? ["", ...text, ""] : text.split(old);
  const parts = atMost(between, count < 0n ? count : count + 1n, old);
  if (parts.length * replacement.length > OWN_LIMITS.builtString) throw new Undecided("it builds a very long string");
  return parts.join(replacement);
}

function join({ items }: List, separator = ""): string {
  return items
    .map((item) => (typeof item === "string" ? item : fail(`join() cannot take a ${typeNameOf(item)}`)))
    .join(separator);
}

/** Unlike Go, JavaScript's trim() removes U+FEFF and keeps U+0085. */
function trim(text: string): string {
  return text.replace(/^\p{White_Space}+|(?<!\p{White_Space})\p{White_Space}+$/gu, "");
}

function searchFrom(name: "indexOf" | "lastIndexOf", release: Release): Overload {
  const run = (text: string, part: string, from: bigint): bigint => {
    if (part !== "" || !hasFeature(release, "checkedEmptySearch")) return search(name, text, part, from);
    return from < 0n ? fail(`index out of range: ${from}`) : BigInt(Math.min(Number(from), lengthOf(text)));
  };
  return method(name, [STRING, STRING, INT], INT, run, PRICES.traverse);
}

const SEARCHES = [
  method("indexOf", [STRING, STRING], INT, (text, part) => search("indexOf", text, part, 0n), PRICES.traverse),
  ...inEachRelease((release) => [searchFrom("indexOf", release), searchFrom("lastIndexOf", release)]),
];

export const STRING_FUNCTIONS: readonly Overload[] = [
  method("contains", [STRING, STRING], BOOL, (text, part) => text.includes(part), PRICES.contains),
  ...(["startsWith", "endsWith"] as const).flatMap((name) => {
    const overload = method(name, [STRING, STRING], BOOL, (text, part) => text[name](part), PRICES.affix);
    return changedBy("chargeByAffix", overload, { price: PRICES.affixChargedByText });
  }),
  method("charAt", [STRING, INT], STRING, charAt),
  ...SEARCHES.flatMap((overload) => failingPastEnd("searchPastEnd", overload)),
  ...failingPastEnd(
    "lastIndexInEmptyString",
    method("lastIndexOf", [STRING, STRING], INT, lastIndexOf, PRICES.traverse),
  ),
  method("lowerAscii", [STRING], STRING, (text) => text.replace(/[A-Z]+/g, (run) => run.toLowerCase()), PRICES.rewrite),
  method("upperAscii", [STRING], STRING, (text) => text.replace(/[a-z]+/g, (run) => run.toUpperCase()), PRICES.rewrite),
  method("trim", [STRING], STRING, trim, PRICES.rewrite),
  method("substring", [STRING, INT], STRING, substring, PRICES.rewrite),
  method("substring", [STRING, INT, INT], STRING, substring, PRICES.rewrite),
  method("replace", [STRING, STRING, STRING], STRING, replace, PRICES.replace),
  method("replace", [STRING, STRING, STRING, INT], STRING, replace, PRICES.replace),
  method("split", [STRING, STRING], STRINGS, split, PRICES.split),
  method("split", [STRING, STRING, INT], STRINGS, split, PRICES.split),
  method("join", [STRINGS], STRING, join, PRICES.join),
  method("join", [STRINGS, STRING], STRING, join, PRICES.join),
  method("format", [STRING, listOf(DYN)], STRING, (template, { items }) => interpolate(template, items), PRICES.read),
  func("strings.quote", [STRING], STRING, quote, PRICES.quote),
];
