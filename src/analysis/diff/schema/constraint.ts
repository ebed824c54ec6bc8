// The constraint that one keyword puts on a non-null value.
import { canonicalText, type JsonNumber, type JsonObject, type JsonValue, showJson } from "../../../core/json.js";
import { compareText } from "../../../core/order.js";
import type { DocumentPath } from "../../../core/path.js";
import type { Schema, SchemaType } from "../../../schema/crd.js";
import { showType } from "../../placed-schema.js";

/** Each value has exactly one of these types, so `number` here means a number with a fraction. */
export const VALUE_TYPES: readonly SchemaType[] = ["string", "integer", "number", "boolean", "array", "object"];
export const NUMBERS: readonly SchemaType[] = ["integer", "number"];

export interface Bound {
  readonly test: "bound";
  /** The types whose size or magnitude it limits. Values of other types pass. */
  readonly types: readonly SchemaType[];
  readonly side: "lower" | "upper";
  readonly value: JsonNumber;
  readonly exclusive: boolean;
}

type Test =
  | Bound
  | { readonly test: "type"; readonly types: readonly SchemaType[] }
  | { readonly test: "enum"; readonly values: readonly JsonValue[] }
  | { readonly test: "multipleOf"; readonly value: JsonNumber }
  | { readonly test: "pattern"; readonly pattern: string }
  | { readonly test: "format" };

export type Constraint = Test & {
  readonly keyword: keyof Schema;
  /** The constraint as messages show it. */
  readonly shown: string;
  /** The constraint as a schema states it. */
  readonly stated: JsonObject;
  /** Equal for two equivalent constraints. */
  readonly id: string;
  /** The path of the keyword, starting at the schema. */
  readonly at: DocumentPath;
};

const BOUNDS = [
  { keyword: "minimum", side: "lower", types: NUMBERS, flag: "exclusiveMinimum" },
  { keyword: "maximum", side: "upper", types: NUMBERS, flag: "exclusiveMaximum" },
  { keyword: "minLength", side: "lower", types: ["string"] },
  { keyword: "maxLength", side: "upper", types: ["string"] },
  { keyword: "minItems", side: "lower", types: ["array"] },
  { keyword: "maxItems", side: "upper", types: ["array"] },
  { keyword: "minProperties", side: "lower", types: ["object"] },
  { keyword: "maxProperties", side: "upper", types: ["object"] },
] as const;

export const BOUND_KEYWORDS = BOUNDS.map(({ keyword }) => keyword);

/** The keywords that `constraintsOf` reads. */
export const CONSTRAINT_KEYWORDS: readonly (keyof Schema)[] = [
  ...BOUND_KEYWORDS,
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "type",
  "x-kubernetes-int-or-string",
  "enum",
  "pattern",
  "format",
];

function constraint(keyword: keyof Schema, value: JsonValue, shown: string, test: Test, id = shown): Constraint {
  return { ...test, keyword, shown, id, stated: { [keyword]: value }, at: [keyword] };
}

export function typesOf(schema: Schema): readonly SchemaType[] {
  if (schema["x-kubernetes-int-or-string"]) return ["integer", "string"];
  if (!schema.type) return VALUE_TYPES;
  return schema.type === "number" ? NUMBERS : [schema.type];
}

export function typeConstraint(schema: Schema): Constraint {
  return constraint("type", typesOf(schema), `type ${showType(schema)}`, { test: "type", types: typesOf(schema) });
}

export function enumConstraint(listed: readonly JsonValue[]): Constraint {
  const values = listed.filter((value) => value !== null);
  const id = `enum ${values.map(canonicalText).sort(compareText).join()}`;
  return constraint("enum", values, `enum ${showJson(values)}`, { test: "enum", values }, id);
}

function boundsOf(schema: Schema): Constraint[] {
  return BOUNDS.flatMap((bound) => {
    const { keyword, side, types } = bound;
    const value = schema[keyword];
    if (value === undefined) return [];
    const exclusive = "flag" in bound && schema[bound.flag] === true;
    const shown = `${exclusive ? "exclusive " : ""}${keyword} ${value}`;
    const limit = constraint(keyword, value, shown, { test: "bound", types, side, value, exclusive });
    return [exclusive ? { ...limit, stated: { ...limit.stated, [bound.flag]: true } } : limit];
  });
}

function formatOf({ format, type }: Schema): Constraint[] {
  if (!format) return [];
  const shown = `format ${format}`;
  if (format === "int32" && type === "integer") {
    const end = (side: Bound["side"], value: number): Constraint =>
      constraint(
        "format",
        format,
        shown,
        { test: "bound", types: NUMBERS, side, value, exclusive: false },
        `${shown} ${side}`,
      );
    return [end("lower", -(2 ** 31)), end("upper", 2 ** 31 - 1)];
  }
  const refusesNothing = ["int64", "double", "password"].includes(format);
  const test: Test = refusesNothing ? { test: "type", types: VALUE_TYPES } : { test: "format" };
  // The server treats date-time and datetime as the same format.
  return [constraint("format", format, shown, test, shown.replaceAll("-", ""))];
}

/** The constraints of the schema itself, without those in its `allOf`. */
export function constraintsOf(schema: Schema): Constraint[] {
  const { enum: values, pattern, multipleOf: value } = schema;
  return [
    typeConstraint(schema),
    ...(values?.length ? [enumConstraint(values)] : []),
    ...boundsOf(schema),
    ...(value === undefined
      ? []
      : [constraint("multipleOf", value, `multipleOf ${value}`, { test: "multipleOf", value })]),
    ...(pattern ? [constraint("pattern", pattern, `pattern ${pattern}`, { test: "pattern", pattern })] : []),
    ...formatOf(schema),
  ];
}
