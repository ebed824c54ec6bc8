// Compiles the standard keywords of one schema node with ajv.
import { Ajv, type ValidateFunction } from "ajv";
import type { JsonObject } from "../../../core/json.js";
import type { CompiledPattern, Pattern } from "../pattern.js";

export type KeywordCompiler = (keywords: JsonObject) => ValidateFunction;

/** ajv never forgets what it has compiled, so each compiler has an ajv of its own, and they are freed together. */
export function keywordCompiler(compilePattern: (source: string) => CompiledPattern): KeywordCompiler {
  // ajv tells patterns apart by `toString`. A pattern that Go refuses matches nothing.
  const goRegExp = (source: string): Pattern & { toString(): string } => {
    const { pattern } = compilePattern(source);
    return { test: (text) => pattern?.test(text) ?? false, toString: () => source };
  };
  const ajv = new Ajv({
    allErrors: true,
    messages: false,
    meta: false,
    ownProperties: true,
    strict: false,
    validateSchema: false,
    code: { regExp: Object.assign(goRegExp, { code: "goRegExp" }), optimize: false },
  });
  const byText = new Map<string, ValidateFunction>();
  return (keywords) => {
    const text = JSON.stringify(keywords);
    const validate = byText.get(text) ?? ajv.compile(keywords);
    byText.set(text, validate);
    return validate;
  };
}
