// As much of a CEL rule's form as it takes to see that it is an old rule with more ways to pass.

/** A rule without its spaces and comments. */
export type Tokens = readonly string[];

const RAW_STRING = String.raw`[bB]?[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"]*"|'[^']*')`;
const STRING = String.raw`(?<quote>"""|'''|"|')(?:\\[^]|[^\\])*?\k<quote>`;
const TOKEN = new RegExp(String.raw`//.*|${RAW_STRING}|${STRING}|\w+|\|\||&&|[<>=!]=|[.[]\?|\S`, "g");

export function tokensOf(rule: string): Tokens {
  return (rule.match(TOKEN) ?? []).filter((token) => !token.startsWith("//"));
}

export const textOf = (tokens: Tokens): string => tokens.join(" ");

/** Cuts at each `operator` that no bracket encloses. */
export function split(tokens: Tokens, operator: string): Tokens[] {
  const parts: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (/^[)\]}]/.test(token)) depth--;
    if (depth === 0 && token === operator) parts.push([]);
    else parts.at(-1)?.push(token);
    if (/^[([{]/.test(token)) depth++;
  }
  return parts;
}

/** What is within the parentheses, if one pair encloses all of it. */
export function enclosed(tokens: Tokens): Tokens | undefined {
  if (tokens[0] !== "(") return undefined;
  let depth = 0;
  const end = tokens.findIndex((token) => (depth += Number(token === "(") - Number(token === ")")) === 0);
  return end === tokens.length - 1 ? tokens.slice(1, -1) : undefined;
}

/** The operands of `a || (b || c)`. The rule passes if any one is true, even if another fails to evaluate. */
export function alternatives(rule: Tokens): Tokens[] {
  const found: Tokens[] = [];
  const open = [rule];
  for (let tokens = open.pop(); tokens; tokens = open.pop()) {
    const inner = enclosed(tokens);
    const parts = split(tokens, "?").length > 1 ? [tokens] : split(tokens, "||");
    if (inner) open.push(inner);
    else if (parts.length > 1) open.push(...parts);
    else found.push(tokens);
  }
  return found;
}
