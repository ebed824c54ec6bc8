// A CRD's patterns are Go's, and a JSON Schema's are ECMAScript's, which validators compile with the `u` flag.
// The rewritten pattern is still valid in Go, since kubeconform may read it with Go's engine.

const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  ascii: String.raw`\x00-\x7f`,
  blank: String.raw`\t `,
  cntrl: String.raw`\x00-\x1f\x7f`,
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@\\[-`{-~",
  space: String.raw`\t\n\v\f\r `,
  upper: "A-Z",
  word: "0-9A-Za-z_",
  xdigit: "0-9A-Fa-f",
};

/** Go's `\s` and `\S`, as members of a class. ECMAScript counts the vertical tab and Unicode's spaces as spaces too. */
const SPACES: Readonly<Record<string, string>> = {
  "\\s": String.raw`\t\n\f\r `,
  // No escape for the last character is valid in both.
  "\\S": `${String.raw`\x00-\x08\v\x0e-\x1f`}!-\u{10ffff}`,
};

/** Tokens that mean another thing in ECMAScript, where a dot matches no carriage return or line separator either. */
const TOKENS: Readonly<Record<string, string>> = {
  "\\A": "^",
  "\\z": "$",
  ".": String.raw`[^\n]`,
  "\\s": `[${SPACES["\\s"]}]`,
  "\\S": `[^${SPACES["\\s"]}]`,
};

/** An escape, a character class, the start of a special group, a counted repetition, a dot, or a stray bracket. */
const TOKEN =
  /\\[pP](?:\{[^}]*\}|.)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]|\(\?(?:P?<\w+>|:)?|\{\d+(?:,\d*)?\}|[.{}\]]/gsu;
const CLASS_TOKEN = /(\[:\^?\w+:\]|\\[dDsSwW]|\\[pP](?:\{[^}]*\}|.))(-?)|\\.|[[\]]/gsu;

/** A placeholder for what ECMAScript cannot express. No valid pattern holds it. */
const INVALID = String.raw`\Q`;

function rewriteEscape(escape: string): string {
  const rest = escape.slice(1);
  if (/^[pP][^{]$/.test(rest)) return `\\${rest[0]}{${rest[1]}}`;
  // In Go this starts an octal code, and in ECMAScript a back reference.
  if (/^\d/.test(rest)) return INVALID;
  // The `u` flag refuses an escape that is not needed, such as `\_`.
  return /^[A-Za-z^$\\.*+?()[\]{}|/]/.test(rest) ? escape : rest;
}

function rewriteClass(text: string): string {
  const open = text.startsWith("[^") ? "[^" : "[";
  // Together the two match everything, in both.
  const spaces = /^\[\^?(?:\\s\\S|\\S\\s)\]$/.test(text) ? {} : SPACES;
  const body = text.slice(open.length, -1).replace(CLASS_TOKEN, (token, set?: string, dash?: string) => {
    if (set === undefined) return token.length === 1 ? `\\${token}` : token === "\\-" ? token : rewriteEscape(token);
    const members = set.startsWith("[")
      ? (POSIX_CLASSES[set.slice(2, -2)] ?? INVALID)
      : (spaces[set] ?? rewriteEscape(set));
    // After a set, as in `[\w-.]`, Go reads a dash as itself.
    return members + (dash ? "\\-" : "");
  });
  return `${open}${body}]`;
}

function rewriteToken(token: string): string {
  const replacement = TOKENS[token];
  if (replacement !== undefined) return replacement;
  if (token.startsWith("\\")) return rewriteEscape(token);
  if (token.startsWith("[")) return rewriteClass(token);
  // Only some versions of Node take flags such as `(?i:`, and the output must be the same on all.
  if (token.startsWith("(")) return token === "(?" ? INVALID : "(?:";
  return token.length === 1 ? `\\${token}` : token;
}

/** Returns undefined for a pattern that ECMAScript cannot express, such as one that sets flags. */
export function toEcmaScript(pattern: string): string | undefined {
  const rewritten = pattern.replace(TOKEN, rewriteToken);
  try {
    new RegExp(rewritten, "u");
    return rewritten;
  } catch {
    return undefined;
  }
}
