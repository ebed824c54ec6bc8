// Finds constraints that no value can meet.
import { isJsonNumber, isWhole, type JsonNumber, type JsonValue, showJson } from "../../../core/json.js";
import { enumOf, LIST_TYPE, PRESERVE, typeOf, valueOf } from "../../model/node.js";
import type { Fact, Keyword, SchemaNode } from "../../model/resolved.js";

export interface Contradiction {
  readonly reason: string;
  /** The error is reported at the first of these. */
  readonly facts: readonly (Fact | undefined)[];
}

type Test = (node: SchemaNode) => Contradiction | undefined;

const INT32 = 2 ** 31;

function contradiction(node: SchemaNode, reason: string, ...keywords: Keyword[]): Contradiction {
  return { reason, facts: keywords.map((keyword) => node.keywords.get(keyword)) };
}

const minAboveMax =
  (low: "minLength" | "minItems" | "minProperties", high: "maxLength" | "maxItems" | "maxProperties"): Test =>
  (node) => {
    const [least, most] = [valueOf(node, low) ?? 0, valueOf(node, high) ?? Infinity];
    return least > most ? contradiction(node, `${low} ${least} is above ${high} ${most}`, low, high) : undefined;
  };

function isInRange(node: SchemaNode, value: JsonNumber): boolean {
  const [least, most] = [valueOf(node, "minimum") ?? -Infinity, valueOf(node, "maximum") ?? Infinity];
  const isAbove = valueOf(node, "exclusiveMinimum") ? value > least : value >= least;
  const isBelow = valueOf(node, "exclusiveMaximum") ? value < most : value <= most;
  return isAbove && isBelow;
}

const emptyRange: Test = (node) => {
  const [least, most] = [valueOf(node, "minimum"), valueOf(node, "maximum")];
  if (
    typeOf(node) === "integer" &&
    valueOf(node, "format") === "int32" &&
    ((least ?? 0) >= INT32 || (most ?? 0) < -INT32)
  ) {
    return contradiction(node, "its bounds are outside the range of an int32", "minimum", "maximum");
  }
  if (least === undefined || most === undefined) return undefined;
  const factor = valueOf(node, "multipleOf");
  const step = Number(factor ?? (typeOf(node) === "integer" ? 1 : 0));
  // A fractional step is left alone: rounding could make a sound range look empty.
  const countable = Number.isInteger(step) && step > 0 && typeof least === "number" && typeof most === "number";
  const first = countable ? Math.ceil(least / step) * step : 0;
  const candidates = countable ? [first, first + step] : [least, most];
  if (candidates.some((value) => isInRange(node, value)) || (!countable && least < most)) return undefined;
  const what = factor === undefined ? typeOf(node).replace("int-or-string", "integer") : `multiple of ${factor}`;
  const bound = (side: "minimum" | "maximum", exclusive: boolean | undefined): string =>
    `${exclusive ? "exclusive " : ""}${side} ${valueOf(node, side)}`;
  const range = `${bound("minimum", valueOf(node, "exclusiveMinimum"))} and ${bound("maximum", valueOf(node, "exclusiveMaximum"))}`;
  return contradiction(node, `no ${what} is between ${range}`, "minimum", "maximum");
};

/** Any value passes for a fractional factor, because rounding makes that test unreliable. */
function isMultiple(value: JsonNumber, factor: JsonNumber | undefined): boolean {
  return factor === undefined || !isWhole(factor) || (isWhole(value) && BigInt(value) % BigInt(factor) === 0n);
}

const smallSet: Test = (node) => {
  const choices = node.items && !valueOf(node.items, "nullable") ? enumOf(node.items)?.length : undefined;
  if (valueOf(node, LIST_TYPE) !== "set" || choices === undefined || (valueOf(node, "minItems") ?? 0) <= choices)
    return undefined;
  return contradiction(
    node,
    `a set of ${choices} possible values cannot have minItems ${valueOf(node, "minItems")}`,
    "minItems",
  );
};

const emptyEnum: Test = (node) => {
  const values = enumOf(node);
  if (values?.length === 0) return contradiction(node, "its enum and its type's have no value in common", "enum");
  const meets = (value: JsonValue): boolean => {
    const type = typeOf(node);
    if (isJsonNumber(value))
      return type !== "string" && isInRange(node, value) && isMultiple(value, valueOf(node, "multipleOf"));
    if (typeof value === "string" && (type === "integer" || type === "number")) return false;
    const length = typeof value === "string" ? Array.from(value).length : undefined;
    return (
      length === undefined ||
      (length >= (valueOf(node, "minLength") ?? 0) && length <= (valueOf(node, "maxLength") ?? Infinity))
    );
  };
  if (!values || values.some(meets)) return undefined;
  return contradiction(
    node,
    `no value of the enum ${showJson(values)} meets its other constraints`,
    "minimum",
    "maximum",
    "minLength",
    "maxLength",
    "multipleOf",
    "enum",
  );
};

const fieldCount: Test = (node) => {
  if (!node.properties) return undefined;
  const [least, most] = [valueOf(node, "minProperties") ?? 0, valueOf(node, "maxProperties")];
  const required = most === undefined ? 0 : [...node.properties.values()].filter((each) => each.required.value).length;
  if (required > (most ?? 0))
    return contradiction(node, `${required} fields are required, above maxProperties ${most}`, "maxProperties");
  const isOpen =
    node.values ??
    valueOf(node, PRESERVE) ??
    valueOf(node, "x-kubernetes-embedded-resource") ??
    node.fragments.length > 0;
  if (isOpen || least <= node.properties.size) return undefined;
  return contradiction(node, `it has ${node.properties.size} fields, below minProperties ${least}`, "minProperties");
};

const TESTS: readonly Test[] = [
  minAboveMax("minLength", "maxLength"),
  minAboveMax("minItems", "maxItems"),
  minAboveMax("minProperties", "maxProperties"),
  emptyRange,
  emptyEnum,
  smallSet,
  fieldCount,
];

export function contradictionsIn(node: SchemaNode): Contradiction[] {
  return TESTS.map((test) => test(node)).filter((found) => found !== undefined);
}
