// The keywords that mean to the server what they mean in JSON Schema. ajv checks them, one schema node at a time, so
// that only what a resource uses of a large CRD is ever compiled.
import { createRequire } from "node:module";
import type { Ajv, DefinedError, ValidateFunction } from "ajv";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import { compilePattern, type Pattern } from "../pattern.js";
import { shown } from "../problem.js";
import type { Violation } from "./violation.js";

const COUNTS = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"] as const;

/** ajv tells patterns apart by `toString`. One that Go refuses matches nothing. */
function goRegExp(source: string): Pattern & { toString(): string } {
  const { pattern } = compilePattern(source);
  return { test: (text) => pattern?.test(text) ?? false, toString: () => source };
}

let ajv: Ajv | undefined;

/** Loaded on first use, so that an API whose defaults have none of these keywords does not pay for it. */
function loadAjv(): Ajv {
  const library = createRequire(import.meta.url)("ajv") as { Ajv: typeof Ajv };
  return new library.Ajv({
    allErrors: true,
    messages: false,
    meta: false,
    ownProperties: true,
    strict: false,
    validateSchema: false,
    code: { regExp: Object.assign(goRegExp, { code: "goRegExp" }), optimize: false },
  });
}

function standardPart(schema: Schema): JsonObject {
  const counts = COUNTS.flatMap((keyword) =>
    schema[keyword] === undefined ? [] : [[keyword, Number(schema[keyword])] as const],
  );
  return {
    ...Object.fromEntries(counts),
    ...(schema.pattern ? { pattern: schema.pattern } : {}),
    ...(schema.required?.length ? { required: schema.required.map(String) } : {}),
    ...(schema.additionalProperties === false ? { additionalProperties: false } : {}),
  };
}

const bySchema = new WeakMap<Schema, ValidateFunction | undefined>();
const byText = new Map<string, ValidateFunction>();

function validatorOf(schema: Schema): ValidateFunction | undefined {
  if (bySchema.has(schema)) return bySchema.get(schema);
  const part = standardPart(schema);
  const text = JSON.stringify(part);
  if (text !== "{}" && !byText.has(text)) byText.set(text, (ajv ??= loadAjv()).compile(part));
  bySchema.set(schema, byText.get(text));
  return byText.get(text);
}

function sizeOf(value: JsonValue): { readonly size: number; readonly unit: string } {
  if (isJsonList(value)) return { size: value.length, unit: "item" };
  if (isJsonObject(value)) return { size: Object.keys(value).length, unit: "field" };
  return { size: Array.from(String(value)).length, unit: "character" };
}

function patternViolation(source: string, value: JsonValue): Violation {
  const { error } = compilePattern(source);
  if (error === undefined) return { keyword: "pattern", says: `must match ${source}, but is ${shown(value)}` };
  return { keyword: "pattern", says: `cannot be held to a pattern that does not compile: ${error}`, uncertain: true };
}

function violationOf(error: DefinedError, value: JsonValue): Violation {
  const { keyword } = error;
  if (error.keyword === "required")
    return { keyword, member: error.params.missingProperty, says: "is required", fix: "Add it." };
  if (error.keyword === "additionalProperties")
    return { keyword, member: error.params.additionalProperty, says: "is not allowed", fix: "Remove it." };
  if (error.keyword === "pattern") return patternViolation(error.params.pattern, value);
  const { limit } = error.params as { limit: number };
  const { size, unit } = sizeOf(value);
  const bound = keyword.startsWith("min") ? "at least" : "at most";
  return { keyword, says: `must have ${bound} ${limit} ${unit}${limit === 1 ? "" : "s"}, not ${size}` };
}

export function standardViolations(schema: Schema, value: JsonValue): Violation[] {
  const validate = validatorOf(schema);
  if (validate === undefined || validate(value)) return [];
  return (validate.errors as DefinedError[]).map((error) => violationOf(error, value));
}
