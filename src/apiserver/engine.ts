// The parts of checking and admission that need a large package: re2js, ajv or CEL. Each is loaded up front, and only
// for schemas that use it, so that all the rest can be synchronous.
import type { Schema } from "../schema/crd.js";
import { VALIDATIONS } from "../schema/keywords.js";
import { cursorsIn, type SchemaCursor } from "../schema/walk.js";
import type { compilePattern } from "./admission/pattern.js";
import type { KeywordCompiler } from "./admission/schema/ajv.js";
import { standardKeywordsOf } from "./admission/schema/standard-keywords.js";
import type { checkRules } from "./cel/check-rules.js";
import type { runRules } from "./cel/run-rules.js";

/** An engine serves only the schemas that it was loaded for. */
export interface Engine {
  readonly compilePattern: typeof compilePattern;
  readonly compileKeywords: KeywordCompiler;
  readonly checkRules: typeof checkRules;
  readonly runRules: typeof runRules;
}

function notLoaded(): never {
  throw new Error("The engine was not loaded for this schema.");
}

/** `meetsValue` says whether a value may be validated against a node. */
async function load(cursors: readonly SchemaCursor[], meetsValue: (cursor: SchemaCursor) => boolean): Promise<Engine> {
  const needsRe2 = cursors.some(({ schema }) => schema.pattern !== undefined);
  const needsAjv = cursors.some((cursor) => meetsValue(cursor) && standardKeywordsOf(cursor.schema));
  const needsCel = cursors.some(({ schema }) => schema[VALIDATIONS]?.length);
  const compilePattern = needsRe2 ? (await import("./admission/pattern.js")).compilePattern : notLoaded;
  return {
    compilePattern,
    compileKeywords: needsAjv ? (await import("./admission/schema/ajv.js")).keywordCompiler(compilePattern) : notLoaded,
    checkRules: needsCel ? (await import("./cel/check-rules.js")).checkRules : notLoaded,
    runRules: needsCel ? (await import("./cel/run-rules.js")).runRules : notLoaded,
  };
}

/** An engine that can validate any value against these schemas. */
export function loadEngine(schemas: readonly Schema[]): Promise<Engine> {
  return load(schemas.flatMap(cursorsIn), () => true);
}

function isWithinDefault(cursor: SchemaCursor): boolean {
  return cursor.schema.default !== undefined || (cursor.parent !== undefined && isWithinDefault(cursor.parent));
}

/** An engine that can check the schemas with these nodes, in which the only values are the defaults. */
export function loadEngineForCheck(cursors: readonly SchemaCursor[]): Promise<Engine> {
  return load(cursors, isWithinDefault);
}
