// Upstream: kube-openapi/pkg/validation/validate/validator.go stringValidator.Validate
// Upstream: kube-openapi/pkg/validation/validate/slice_validator.go schemaSliceValidator.Validate
// Upstream: kube-openapi/pkg/validation/validate/object_validator.go objectValidator.Validate
//
// The keywords that mean to the server what they mean in JSON Schema. ajv checks them one schema node at a time, so
// that only the nodes which a resource uses are ever compiled.
import type { DefinedError, ValidateFunction } from "ajv";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import { HIDDEN, type Redacted } from "../../../schema/secrets.js";
import { keywordFinding, showBriefly, type ValueFinding } from "../../value-finding.js";
import { compilePattern } from "../pattern.js";
import { compileKeywords } from "./ajv.js";

const COUNTS = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"] as const;

/** The node's standard keywords as a JSON Schema, or nothing if it has none. */
function standardKeywordsOf(schema: Schema): JsonObject | undefined {
  const counts = COUNTS.flatMap((keyword) =>
    schema[keyword] === undefined ? [] : [[keyword, Number(schema[keyword])] as const],
  );
  const keywords = {
    ...Object.fromEntries(counts),
    ...(schema.pattern ? { pattern: schema.pattern } : {}),
    ...(schema.required?.length ? { required: schema.required.map(String) } : {}),
    ...(schema.additionalProperties === false ? { additionalProperties: false } : {}),
  };
  return Object.keys(keywords).length > 0 ? keywords : undefined;
}

const validators = new WeakMap<Schema, ValidateFunction | undefined>();

export function validatorOf(schema: Schema): ValidateFunction | undefined {
  if (!validators.has(schema)) {
    const keywords = standardKeywordsOf(schema);
    validators.set(schema, keywords && compileKeywords(keywords));
  }
  return validators.get(schema);
}

function sizeOf(value: JsonValue): { readonly size: number; readonly unit: string } {
  if (isJsonList(value)) return { size: value.length, unit: "item" };
  if (isJsonObject(value)) return { size: Object.keys(value).length, unit: "field" };
  return { size: Array.from(String(value)).length, unit: "character" };
}

function patternFinding(source: string, shown: Redacted): ValueFinding {
  const { error } = compilePattern(source);
  if (error === undefined) return keywordFinding("pattern", `must match ${source}, but is ${showBriefly(shown())}`);
  const message = `cannot be checked against a pattern that does not compile: ${error}`;
  return { ...keywordFinding("pattern", message), code: "verdict-unknown" };
}

function toFinding(error: DefinedError, value: JsonValue, shown: Redacted): ValueFinding {
  const { keyword } = error;
  if (error.keyword === "required")
    return { ...keywordFinding(keyword, "is required", "Add it."), at: [error.params.missingProperty] };
  if (error.keyword === "additionalProperties")
    return { ...keywordFinding(keyword, "is not allowed", "Remove it."), at: [error.params.additionalProperty] };
  if (error.keyword === "pattern") return patternFinding(error.params.pattern, shown);
  const { limit } = error.params as { limit: number };
  const { size, unit } = sizeOf(value);
  const bound = keyword.startsWith("min") ? "at least" : "at most";
  const actual = shown() === HIDDEN ? "" : `, not ${size}`;
  return keywordFinding(keyword, `must have ${bound} ${limit} ${unit}${limit === 1 ? "" : "s"}${actual}`);
}

export function standardKeywordFindings(schema: Schema, value: JsonValue, shown: Redacted): ValueFinding[] {
  const validate = validatorOf(schema);
  if (validate === undefined || validate(value)) return [];
  return (validate.errors as DefinedError[]).map((error) => toFinding(error, value, shown));
}
