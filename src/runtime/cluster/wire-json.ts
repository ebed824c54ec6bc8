// Encodes and decodes the server's JSON. JSON.parse and JSON.stringify cannot carry 64-bit integers, so those pass through
// them as strings with a mark that no data holds.
import { randomUUID } from "node:crypto";
import { type JsonValue, narrowInteger } from "../../core/json.js";

const MARK = randomUUID();
const MARKED_INTEGER = new RegExp(`"${MARK}(-?\\d+)"`, "g");
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG_INTEGER = /^-?\d{16,}$/;

/** The server reads an apply request as YAML, which refuses these or takes them for line breaks. */
const UNSAFE_IN_YAML = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** JSON.stringify escapes half of a surrogate pair, which YAML refuses. As JSON, the server would read it as U+FFFD. */
const LONE_SURROGATE_OR_BACKSLASH = /\\(?:ud[89a-f][\da-f]{2}|\\)/g;

function markInteger(key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new TypeError(`"${key}" is ${value}, which JSON cannot hold.`);
  return typeof value === "bigint" ? `${MARK}${value}` : value;
}

export function toWireJson(value: unknown): string {
  return JSON.stringify(value, markInteger)
    .replace(MARKED_INTEGER, "$1")
    .replace(LONE_SURROGATE_OR_BACKSLASH, (escape) => (escape === "\\\\" ? escape : "\ufffd"))
    .replace(UNSAFE_IN_YAML, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function fromWireJson(text: string): JsonValue {
  // Marking and reviving take several times as long as parsing, and few texts have so many digits in a row.
  if (!/\d{16}/.test(text)) return JSON.parse(text) as JsonValue;
  const marked = text.replace(STRING_OR_NUMBER, (token) => (LONG_INTEGER.test(token) ? `"${MARK}${token}"` : token));
  return JSON.parse(marked, (_key, value: unknown) =>
    typeof value === "string" && value.startsWith(MARK) ? narrowInteger(BigInt(value.slice(MARK.length))) : value,
  ) as JsonValue;
}
