// Upstream: cel-go/common/stdlib/standard.go convertToType
// Upstream: cel-go/common/types/string.go String.ConvertToType
import { isUtf8 } from "node:buffer";
import { PRICES } from "../cost/prices.js";
import { parseDuration, parseTimestamp, showDuration, showTimestamp, sinceEpoch } from "../evaluation/time-text.js";
import { checkedInt, SECOND, Timestamp, typeNameOf, TypeValue, Uint, utf8, type Value } from "../evaluation/values.js";
import { fail } from "../problems.js";
import {
  A,
  BOOL,
  BYTES,
  DOUBLE,
  DURATION,
  DYN,
  INT,
  showType,
  STRING,
  TIMESTAMP,
  type Type,
  typeOf,
  UINT,
} from "../typing/types.js";
import { func, type Overload } from "./overload.js";

function fromString<Native extends Value>(type: Type<Native>, parse: (text: string) => Native | undefined): Overload {
  const name = showType(type);
  return func(name, [STRING], type, (text) => parse(text) ?? fail(`${JSON.stringify(text)} is not a valid ${name}`));
}

function parseBool(text: string): boolean | undefined {
  if (/^(1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(0|f|F|false|False|FALSE)$/.test(text) ? false : undefined;
}

function parseDouble(text: string): number | undefined {
  if (/^nan$/i.test(text)) return NaN;
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text))
    ? Number(text)
    : undefined;
}

/** Formats a double as Go's `%g` does. */
function showDouble(value: number): string {
  if (Number.isNaN(value)) return "NaN";
  if (!Number.isFinite(value)) return value > 0 ? "+Inf" : "-Inf";
  if (Object.is(value, -0)) return "-0";
  const isPlain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6);
  return isPlain ? String(value) : value.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
}

function truncate(value: number, fits: boolean): bigint {
  return fits ? BigInt(Math.trunc(value)) : fail("integer overflow");
}

export const CONVERSIONS: readonly Overload[] = [
  ...[BOOL, BYTES, DOUBLE, DURATION, INT, STRING, TIMESTAMP, UINT].map((type: Type) =>
    func(showType(type), [type], type, (value) => value),
  ),
  func("dyn", [A], DYN, (value) => value),
  func("type", [A], typeOf(A), (value) => new TypeValue(typeNameOf(value))),
  fromString(BOOL, parseBool),
  func("bytes", [STRING], BYTES, utf8, PRICES.toBytes),
  func("double", [INT], DOUBLE, Number),
  func("double", [UINT], DOUBLE, ({ value }) => Number(value)),
  fromString(DOUBLE, parseDouble),
  { ...func("duration", [INT], DURATION, () => fail("an int cannot be made a duration")), until: "noDurationOfInt" },
  fromString(DURATION, parseDuration),
  func("int", [DOUBLE], INT, (value) => truncate(value, Math.abs(value) < 2 ** 63)),
  func("int", [DURATION], INT, ({ nanoseconds }) => nanoseconds),
  func("int", [TIMESTAMP], INT, (time) => sinceEpoch(time, SECOND)),
  func("int", [UINT], INT, ({ value }) => checkedInt(value)),
  fromString(INT, (text) => (/^[+-]?\d+$/.test(text) ? checkedInt(BigInt(text)) : undefined)),
  func("string", [BOOL], STRING, String),
  func(
    "string",
    [BYTES],
    STRING,
    (bytes) => (isUtf8(bytes) ? Buffer.from(bytes).toString() : fail("the bytes are not UTF-8")),
    PRICES.fromBytes,
  ),
  func("string", [DOUBLE], STRING, showDouble),
  func("string", [DURATION], STRING, showDuration),
  func("string", [INT], STRING, String),
  func("string", [TIMESTAMP], STRING, showTimestamp),
  func("string", [UINT], STRING, ({ value }) => String(value)),
  func("timestamp", [INT], TIMESTAMP, (seconds) => new Timestamp(seconds * SECOND).inRange()),
  fromString(TIMESTAMP, (text) => parseTimestamp(text)?.inRange()),
  func("uint", [DOUBLE], UINT, (value) => new Uint(truncate(value, value >= 0 && value < 2 ** 64))),
  func("uint", [INT], UINT, (value) => new Uint(value)),
  fromString(UINT, (text) => (/^\d+$/.test(text) ? new Uint(BigInt(text)) : undefined)),
];

export const CONVERSION_NAMES: ReadonlySet<string> = new Set(CONVERSIONS.map(({ name }) => name));

/** What `string()` gives, if it takes such a value. */
export function toText(value: Value): string | undefined {
  const conversion = CONVERSIONS.find(({ name, params }) => name === "string" && params[0]?.name === typeNameOf(value));
  return conversion?.run?.(value) as string | undefined;
}
