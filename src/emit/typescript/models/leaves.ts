// Chooses the TypeScript type for a node that has no fields, items or entries.
import { exactFormOf } from "../../../apiserver/exact-bounds.js";
import type { ScalarName } from "../../../compiler/model/api.js";
import { INT_OR_STRING, PRESERVE } from "../../../compiler/model/node.js";
import { SCALARS } from "../../../compiler/model/scalars.js";
import { isJsonNumber, type JsonValue, sameJson, showJson } from "../../../core/json.js";
import { commaList, doubleQuoted, type Tag } from "../comments/values.js";
import { conforms, type Keywords } from "./keywords.js";
import type { Form } from "./type-model.js";

/** Each of these stands for several keywords. A node gets the first one whose keywords it has. */
const BUILT_IN_SCALARS: readonly ScalarName[] = [
  "Quantity",
  "IntOrString",
  "Int32",
  "Int64",
  "Integer",
  "Time",
  "Bytes",
  "Duration",
  "RawExtension",
];

const builtIn = (name: string): Form => ({ is: "leaf", text: name, from: name });

export interface Leaf {
  readonly form: Form;
  readonly tags: readonly Tag[];
}

function takeBuiltIn(keywords: Keywords): Form | undefined {
  const keysOf = (name: ScalarName): (keyof Keywords["schema"])[] => Object.keys(SCALARS[name]) as [];
  const name = BUILT_IN_SCALARS.find((each) =>
    keysOf(each).every((key) => sameJson(keywords.schema[key], SCALARS[each][key])),
  );
  // A @format would take the place of a Duration's pattern.
  if (name === undefined || (name === "Duration" && keywords.schema.format !== undefined)) return undefined;
  for (const key of keysOf(name)) keywords.take(key);
  return builtIn(name);
}

/** Whether `generate` would infer the node's type from these literals alone. */
function impliesType(values: readonly JsonValue[], { type, schema }: Keywords): boolean {
  const hasString = values.some((value) => typeof value === "string");
  if (type === "string" || type === "integer") return true;
  if (type === "boolean") return values.length === 1;
  if (type === "number") return values.some((value) => !Number.isInteger(Number(value)));
  const isStandard = schema.type === undefined && sameJson(schema.anyOf, SCALARS.IntOrString.anyOf);
  return type === "int-or-string" && isStandard && hasString && values.some(isJsonNumber);
}

/** Takes the enum if `generate` would write it back as it is. For a nullable node, that is within `allOf`. */
function takeEnum(keywords: Keywords): readonly JsonValue[] | undefined {
  const { schema } = keywords;
  const canExpress = (values: readonly JsonValue[] = []): boolean =>
    values.length > 0 &&
    values.every((value) => value !== null && conforms(value, schema)) &&
    (keywords.hasExactBounds || !exactFormOf("enum", { ...schema, enum: values }));
  if (schema.enum || !schema.nullable) return keywords.take("enum", canExpress);
  const isEnumAlone = (allOf: readonly object[]): boolean => allOf.flatMap(Object.keys).join() === "enum";
  return keywords.take("allOf", (allOf) => allOf.length === 1 && isEnumAlone(allOf) && canExpress(allOf[0]?.enum))?.[0]
    ?.enum;
}

export function enumTags(keywords: Keywords): Tag[] {
  const values = takeEnum(keywords);
  return values ? [`enum ${commaList(values)}`] : [];
}

function takeLiterals(keywords: Keywords): Form | undefined {
  const { schema } = keywords;
  const listed = schema.enum ?? (schema.nullable ? schema.allOf?.[0]?.enum : undefined) ?? [];
  const values = listed.filter((value) => value !== null);
  const isExact = (value: JsonValue): boolean => typeof value !== "number" || Math.abs(value) < 2 ** 53;
  const canExpress =
    values.every((value) => conforms(value, schema) && isExact(value)) && impliesType(values, keywords);
  if (values.length === 0 || new Set(values).size < values.length || !canExpress) return undefined;
  // An enum that lists null goes into @schema as well, where it replaces that of the literals.
  if (!takeEnum(keywords) && !schema.enum) return undefined;
  keywords.take("type");
  if (keywords.take(INT_OR_STRING, Boolean)) keywords.take("anyOf");
  const texts = values.map((value) => (typeof value === "string" ? doubleQuoted(value) : showJson(value)));
  return { is: "literals", texts };
}

function takePlainType(keywords: Keywords): Form {
  const type = keywords.take("type", (each) => each !== "array");
  if (type === undefined) {
    keywords.take(PRESERVE, Boolean);
    return builtIn("Json");
  }
  if (type !== "object") return { is: "leaf", text: type };
  // `{}` admits any value in TypeScript, as `additionalProperties: true` does.
  return { is: "leaf", text: keywords.schema.additionalProperties ? "{}" : "Record<string, never>" };
}

export function takeLeaf(keywords: Keywords): Leaf {
  const { type, schema } = keywords;
  const isMixed = type === "int-or-string";
  const form = isMixed && schema.type ? undefined : (takeLiterals(keywords) ?? takeBuiltIn(keywords));
  if (form) return { form, tags: [] };
  if (!isMixed || schema.type === "boolean" || schema.type === "object")
    return { form: takePlainType(keywords), tags: [] };
  // `@type` removes both the `anyOf` and the int-or-string flag of an IntOrString, so `@intOrString` restores the flag.
  keywords.take(INT_OR_STRING);
  return { form: builtIn("IntOrString"), tags: [`type ${keywords.take("type") ?? '""'}`, "intOrString"] };
}
