// Upstream: apiserver/pkg/cel/library/regex.go Regex
// Upstream: cel-go/common/types/string.go String.Match
import type { RE2JS } from "re2js" with { "resolution-mode": "require" };
import { memoizeRecent } from "../../../core/memoize.js";
import { withShortClassNames } from "../../formats/class-names.js";
import packages from "../../lazy-packages.cjs";
import { PRICES } from "../cost/prices.js";
import { List } from "../evaluation/values.js";
import { OWN_LIMITS } from "../limits.js";
import { fail, Undecided } from "../problems.js";
import { BOOL, INT, listOf, STRING } from "../typing/types.js";
import { changedBy, func, method, type Overload } from "./overload.js";

const CACHED_PATTERNS = 1000;

export const compilePattern = memoizeRecent(CACHED_PATTERNS, (pattern): RE2JS => {
  const re2 = packages.loadRe2();
  try {
    return re2.RE2JS.compile(withShortClassNames(pattern));
  } catch (error) {
    if (!(error instanceof re2.RE2JSException)) throw error;
    return fail(`the pattern is not RE2 (${error.message.replace("error parsing regexp: ", "")})`);
  }
});

function matches(text: string, pattern: string): boolean {
  return compilePattern(pattern).test(text);
}

function findAll(text: string, pattern: string, most = -1n): string[] {
  const matcher = compilePattern(pattern).matcher(text);
  const found: string[] = [];
  let previousEnd = -1;
  let searched = 0;
  while ((most < 0n || found.length < most) && matcher.find()) {
    // Go skips an empty match that directly follows another match.
    if (matcher.end() > previousEnd) found.push(text.slice(matcher.start(), matcher.end()));
    previousEnd = matcher.end();
    // Each search may run to the end of the text before it settles on a short match.
    searched += text.length - previousEnd;
    if (searched > OWN_LIMITS.searchedCharacters) throw new Undecided("it finds very many matches in a long text");
  }
  return found;
}

export const REGEX_FUNCTIONS: readonly Overload[] = [
  ...changedBy("globalMatchesCost", func("matches", [STRING, STRING], BOOL, matches, PRICES.matches), {
    price: undefined,
  }),
  method("matches", [STRING, STRING], BOOL, matches, PRICES.matches),
  method("find", [STRING, STRING], STRING, (text, pattern) => findAll(text, pattern, 1n)[0] ?? "", PRICES.find),
  method("findAll", [STRING, STRING], listOf(STRING), (text, pattern) => new List(findAll(text, pattern)), PRICES.find),
  method("findAll", [STRING, STRING, INT], listOf(STRING), (...args) => new List(findAll(...args)), PRICES.find),
].map((overload) => ({ ...overload, passes: (_text, pattern) => compilePattern(pattern as string).programSize() }));
