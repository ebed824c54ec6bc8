// Quotes text for CEL, and replaces `self` and `oldSelf` in rules.

/** Comments and strings are matched first, so that a `self` within one is skipped. */
const TOKEN = new RegExp(
  [
    String.raw`//.*`,
    String.raw`(?<!\w)[bB]?[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"]*"|'[^']*')`,
    String.raw`"""(?:[^\\]|\\[^])*?"""|'''(?:[^\\]|\\[^])*?'''`,
    String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`,
    String.raw`(?<![\w.]|\.\?)(?:self|oldSelf)\b`,
  ].join("|"),
  "g",
);

export type RuleVariable = "self" | "oldSelf";

const isVariable = (token: string): token is RuleVariable => token === "self" || token === "oldSelf";

/** Comments are dropped, because one would swallow any text appended to the rule. */
export function replaceVariables(rule: string, replace: (variable: RuleVariable) => string): string {
  return rule.replace(TOKEN, (token) => (isVariable(token) ? replace(token) : token.startsWith("//") ? "" : token));
}

/** Every use of `self` and `oldSelf`, in order. */
export function variablesIn(rule: string): RuleVariable[] {
  return Array.from(rule.matchAll(TOKEN), ([token]) => token).filter(isVariable);
}

export function celString(text: string): string {
  const escape = (character: string): string =>
    "\\'".includes(character) ? `\\${character}` : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `'${text.replace(/[\\'\p{Cc}\u2028\u2029]/gu, escape)}'`;
}
