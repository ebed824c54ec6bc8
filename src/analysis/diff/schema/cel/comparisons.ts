// Tests of a part of the object against a constant, which the old schema's keywords may decide.
import { List, type Value } from "../../../../apiserver/cel/evaluation/values.js";
import type { JsonValue } from "../../../../core/json.js";
import type { AbstractValue } from "./abstract-value.js";
import type { OldData } from "./old-data.js";

type Comparison = (data: OldData, subject: AbstractValue, constant: Value) => AbstractValue | undefined;

/** Only whole numbers that a double holds exactly compare alike as integers and as doubles. */
function wholeNumber(value: Value): number | undefined {
  const number = typeof value === "bigint" || typeof value === "number" ? Number(value) : NaN;
  return Number.isSafeInteger(number) ? number + 0 : undefined;
}

const asJson = (value: Value): JsonValue | undefined =>
  typeof value === "string" || typeof value === "boolean" ? value : wholeNumber(value);

function above(orEqual: boolean): Comparison {
  return ({ assumed, side }, { part, sizeOf }, constant) => {
    const minimum = wholeNumber(constant);
    if (minimum === undefined) return undefined;
    if (sizeOf) return assumed.hasSize(sizeOf, orEqual ? minimum : minimum + 1);
    const isNumber = part && ["integer", "number"].includes(part.viewOn(side) ?? "");
    return isNumber ? assumed.meets(part, { minimum, exclusiveMinimum: !orEqual }) : undefined;
  };
}

function negated(comparison: Comparison): Comparison {
  return (data, subject, constant) => {
    const result = comparison(data, subject, constant);
    return result && data.assumed.terms.not(result);
  };
}

const [atLeast, over] = [above(true), above(false)];

const among: Comparison = ({ assumed, side }, { part }, list) => {
  const isPlain = part && ["string", "integer", "number", "boolean", "int-or-string"].includes(part.viewOn(side) ?? "");
  const values = list instanceof List ? list.items.map(asJson) : [];
  if (!isPlain || values.length === 0 || !values.every((each) => each !== undefined)) return undefined;
  return assumed.meets(part, { enum: values });
};

const equals: Comparison = (data, subject, constant) => {
  const { part, sizeOf } = subject;
  const { assumed, side } = data;
  if (constant === "" && part?.viewOn(side) === "string") return assumed.terms.not(assumed.hasSize(part, 1));
  if (!sizeOf) return among(data, subject, new List([constant]));
  const [low, high] = [atLeast(data, subject, constant), negated(over)(data, subject, constant)];
  return low && high && assumed.terms.logic("&&", low, high);
};

/** A search for a constant is a pattern too, so the old schema's patterns may decide it. */
function matching(asPattern: (text: string) => string): Comparison {
  return ({ assumed, side }, { part }, text) =>
    text && typeof text === "string" && part?.viewOn(side) === "string"
      ? assumed.meets(part, { pattern: asPattern(text) })
      : undefined;
}

const quoted = (text: string): string => text.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&");

/** By the name of the call: with the constant as its second argument, and as its first. */
const COMPARISONS = new Map<string, readonly Comparison[]>([
  ["_==_", [equals, equals]],
  ["_<_", [negated(atLeast), over]],
  ["_<=_", [negated(over), atLeast]],
  ["_in_", [among]],
  ["matches", [matching(String)]],
  ["contains", [matching(quoted)]],
  ["startsWith", [matching((text) => `^${quoted(text)}`)]],
  ["endsWith", [matching((text) => `${quoted(text)}$`)]],
]);

/** Returns undefined for any other call. Neither argument may await an answer. */
export function compareWithConstant(
  data: OldData,
  name: string,
  [left, right]: readonly AbstractValue[],
): AbstractValue | undefined {
  const [constantLast, constantFirst] = COMPARISONS.get(name) ?? [];
  if (!left || !right) return undefined;
  if (right.value !== undefined) return constantLast?.(data, left, right.value);
  return left.value === undefined ? undefined : constantFirst?.(data, right, left.value);
}
