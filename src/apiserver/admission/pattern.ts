// Upstream: kube-openapi/pkg/validation/validate/values.go Pattern
//
// Patterns as Go reads them. Matching takes linear time, so that no pattern can hang.
import { memoizeRecent } from "../../core/memoize.js";
import { withShortClassNames } from "../formats/class-names.js";
import packages from "../lazy-packages.cjs";

export interface Pattern {
  /** Whether it matches anywhere in the text. */
  test(text: string): boolean;
}

export type CompiledPattern =
  | {
      readonly pattern: Pattern;
      readonly error?: undefined;
      /** For a pattern that needs a newer Go, why an older one refuses it. */
      readonly olderError?: string;
    }
  | { readonly pattern?: undefined; readonly error: string; readonly olderError?: undefined };

const MOST_CACHED_PATTERNS = 1000;

function compile(source: string): CompiledPattern {
  const { RE2JS, RE2JSException } = packages.loadRe2();
  try {
    return { pattern: RE2JS.compile(source) };
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    return { error: error.message.replace(/^error parsing regexp: /, "") };
  }
}

function compileForAnyGo(source: string): CompiledPattern {
  const asWritten = compile(source);
  const { pattern } = asWritten.error === undefined ? {} : compile(withShortClassNames(source));
  return pattern ? { pattern, olderError: asWritten.error } : asWritten;
}

/** The pattern, or Go's reason for refusing it, such as ``missing closing ): `(a` ``. */
export const compilePattern = memoizeRecent(MOST_CACHED_PATTERNS, compileForAnyGo);
