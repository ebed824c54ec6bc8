// Upstream: none
//
// Compiles the standard keywords of one schema node with ajv.
import type { Ajv, ValidateFunction } from "ajv";
import type { JsonObject } from "../../../core/json.js";
import packages from "../../lazy-packages.cjs";
import { compilePattern, type Pattern } from "../pattern.js";

const MOST_CACHED_VALIDATORS = 1000;

interface KeywordCompiler {
  readonly ajv: Ajv;
  readonly byText: Map<string, ValidateFunction>;
}

/** ajv tells patterns apart by `toString`. A pattern that Go refuses matches nothing. */
function goRegExp(source: string): Pattern & { toString(): string } {
  const { pattern } = compilePattern(source);
  return { test: (text) => pattern?.test(text) ?? false, toString: () => source };
}

function newCompiler(): KeywordCompiler {
  const ajv = new (packages.loadAjv().Ajv)({
    allErrors: true,
    messages: false,
    meta: false,
    ownProperties: true,
    strict: false,
    validateSchema: false,
    code: { regExp: Object.assign(goRegExp, { code: "goRegExp" }), optimize: false },
  });
  return { ajv, byText: new Map() };
}

let compiler: KeywordCompiler | undefined;

export function compileKeywords(keywords: JsonObject): ValidateFunction {
  // ajv never forgets what it has compiled, so it is replaced together with the cache.
  if (!compiler || compiler.byText.size >= MOST_CACHED_VALIDATORS) compiler = newCompiler();
  const text = JSON.stringify(keywords);
  const validate = compiler.byText.get(text) ?? compiler.ajv.compile(keywords);
  compiler.byText.set(text, validate);
  return validate;
}
