// Patterns as Go reads them. Matching takes linear time, so that no pattern can hang.
import { createRequire } from "node:module";
import type * as Re2 from "re2js";
import { withShortClassNames } from "../formats/class-names.js";

export interface Pattern {
  /** Whether it matches anywhere in the text. */
  test(text: string): boolean;
}

export type CompiledPattern =
  | {
      readonly pattern: Pattern;
      readonly error?: undefined;
      /** Set if it takes a newer Go: why an older one refuses it. */
      readonly olderError?: string;
    }
  | { readonly pattern?: undefined; readonly error: string; readonly olderError?: undefined };

const compiled = new Map<string, CompiledPattern>();

function compile(source: string): CompiledPattern {
  // Loaded on first use, so that an API without patterns does not pay for it.
  const { RE2JS, RE2JSException } = createRequire(import.meta.url)("re2js") as typeof Re2;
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
export function compilePattern(source: string): CompiledPattern {
  const result = compiled.get(source) ?? compileForAnyGo(source);
  compiled.set(source, result);
  return result;
}
