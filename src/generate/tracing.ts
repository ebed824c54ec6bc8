// For watching: compiles again and again, and tells what each pass depended on.
import { recordLookups } from "../parse/sources/lookups.js";
import type { Compilation, CompileOptions } from "./compile.js";
import { rememberingCompiler } from "./memory.js";

export interface TracedCompilation extends Compilation {
  /** The absolute paths that were tried in resolving imports, whether or not they exist. */
  readonly lookups: ReadonlySet<string>;
}

export function tracingCompiler(): (options: CompileOptions) => Promise<TracedCompilation> {
  const compile = rememberingCompiler();
  return async (options) => {
    const lookups = new Set<string>();
    return { ...(await recordLookups(lookups, () => compile(options))), lookups };
  };
}
