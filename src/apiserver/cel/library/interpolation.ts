// Upstream: cel-go/ext/formatting.go parseFormatString, stringFormatValidator
//
// String formatting, as in "%s has %d".format([name, count]).
import { ownValue } from "../../../core/json.js";
import { order } from "../evaluation/compare.js";
import { Duration, List, Mapping, Timestamp, typeNameOf, TypeValue, Uint, type Value } from "../evaluation/values.js";
import { fail, Undecided } from "../problems.js";
import { DURATION, TIMESTAMP, type Type } from "../typing/types.js";
import { toText } from "./conversions.js";

interface Verb {
  /** The names of the types that it formats. */
  readonly takes: readonly string[];
  readonly show: (value: Value, precision: number) => string;
}

const WHOLE = ["int", "uint"];
const DEFAULT_PRECISION = 6;
/** JavaScript cannot print more digits after the point. */
const MAX_DIGITS = 100;

function inBase(base: number): (value: Value) => string {
  return (value) => {
    if (typeof value === "string" || value instanceof Uint8Array) return Buffer.from(value).toString("hex");
    return (value instanceof Uint ? value.value : BigInt(value as bigint | boolean)).toString(base);
  };
}

function fixedPoint(value: Value, precision: number): string {
  if (typeof value === "string" && !/^(NaN|-?Infinity)$/.test(value)) fail("%f cannot format a string");
  if (precision > MAX_DIGITS) throw new Undecided(`it formats a number with ${precision} digits`);
  const digits = { minimumFractionDigits: precision, maximumFractionDigits: precision };
  // Intl rounds the shortest decimal form, and Go the exact value.
  const exact = Number.isInteger(value) ? BigInt(value as number) : (Number(value).toFixed(MAX_DIGITS) as `${number}`);
  // eslint-disable-next-line no-restricted-syntax -- The locale is fixed, as it is in the server.
  return new Intl.NumberFormat("en-US", { ...digits, roundingMode: "halfEven" }).format(exact);
}

const VERBS: Readonly<Record<string, Verb>> = {
  s: {
    takes: [
      ...WHOLE,
      "double",
      "bool",
      "string",
      "bytes",
      "list",
      "map",
      "type",
      "null_type",
      DURATION.name,
      TIMESTAMP.name,
    ],
    show: showPlain,
  },
  d: { takes: WHOLE, show: inBase(10) },
  b: { takes: [...WHOLE, "bool"], show: inBase(2) },
  o: { takes: WHOLE, show: inBase(8) },
  x: { takes: [...WHOLE, "string", "bytes"], show: inBase(16) },
  X: { takes: [...WHOLE, "string", "bytes"], show: (value) => inBase(16)(value).toUpperCase() },
  f: { takes: ["double", "string"], show: fixedPoint },
  e: {
    takes: ["double", "string"],
    show: () => {
      throw new Undecided("it formats a number with %e");
    },
  },
};

const QUOTED: Readonly<Record<string, string>> = {
  "\x07": "a",
  "\b": "b",
  "\f": "f",
  "\n": "n",
  "\r": "r",
  "\t": "t",
  "\v": "v",
  "\\": "\\",
  '"': '"',
};

export function quote(text: string): string {
  return `"${text.replace(/[\p{Cc}\\"]/gu, (character) => (QUOTED[character] ? `\\${QUOTED[character]}` : character))}"`;
}

function showPlain(value: Value): string {
  if (value === null) return "null";
  if (value instanceof TypeValue) return value.name;
  if (value instanceof List) return `[${value.items.map(showNested).join(", ")}]`;
  if (!(value instanceof Mapping)) return toText(value) ?? fail(`%s cannot format a ${typeNameOf(value)}`);
  const entries = value.keys().map((key) => [showKey(key), showNested(value.get(key) ?? null)] as const);
  entries.sort(([a], [b]) => order(a, b));
  return `{${entries.map((entry) => entry.join(":")).join(", ")}}`;
}

function showKey(key: Value): string {
  const type = typeNameOf(key);
  return [...WHOLE, "string", "bool"].includes(type) ? showNested(key) : fail(`%s cannot format a key of type ${type}`);
}

function showNested(value: Value): string {
  if (typeof value === "number")
    return Number.isFinite(value) ? value.toFixed(DEFAULT_PRECISION) : quote(showPlain(value));
  if (typeof value === "string") return quote(value);
  if (value instanceof Uint8Array) return `b${quote(showPlain(value))}`;
  if (value instanceof Duration) return `duration(${quote(showPlain(value))})`;
  return value instanceof Timestamp ? `timestamp(${quote(showPlain(value))})` : showPlain(value);
}

/** Checks each clause against the name of its argument's type, and puts what `fill` gives in its place. */
function fillClauses(
  template: string,
  typeNames: readonly string[],
  fill: (verb: Verb, index: number, precision: number) => string,
): string {
  let next = 0;
  return template.replace(/%%|%(?:\.(\d+))?([^]?)/g, (clause, digits: string | undefined, letter: string) => {
    if (clause === "%%") return "%";
    const verb = ownValue(VERBS, letter) ?? fail(`format() knows no clause ${clause}`);
    const typeName = typeNames[next] ?? fail(`format() has no argument for ${clause}`);
    if (typeName !== "dyn" && !verb.takes.includes(typeName))
      fail(`${clause} cannot format a value of type ${typeName}`);
    return fill(verb, next++, Number(digits ?? DEFAULT_PRECISION));
  });
}

export function interpolate(template: string, args: readonly Value[]): string {
  return fillClauses(template, args.map(typeNameOf), ({ show }, index, precision) =>
    show(args[index] ?? null, precision),
  );
}

/** Checks a call whose template and list are both literals. Only then does the server refuse unused arguments. */
export function checkTemplate(template: string, types: readonly Type[]): void {
  let clauses = 0;
  fillClauses(
    template,
    types.map(({ name }) => name),
    () => String(clauses++),
  );
  if (clauses < types.length) fail("format() has more arguments than clauses");
}
