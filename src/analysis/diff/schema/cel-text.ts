// As much of a CEL rule's form as it takes to see that it is an old rule with more ways to pass.
import { DIFF_LIMITS } from "../limits.js";

/** A rule without its spaces, its comments and its choice of quotes. */
export type Tokens = readonly string[];

const RAW_STRING = String.raw`[bB]?[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"]*"|'[^']*')`;
const STRING = String.raw`(?<quote>"""|'''|"|')(?:\\[^]|[^\\])*?\k<quote>`;
const TOKEN = new RegExp(String.raw`//.*|${RAW_STRING}|${STRING}|\w+|\|\||&&|[<>=!]=|[.[]\?|\S`, "g");
const PLAIN_IN_SINGLE_QUOTES = /^'([^'"\\]*)'$/;

export function tokensOf(rule: string): Tokens {
  const tokens = (rule.match(TOKEN) ?? []).filter((token) => !token.startsWith("//"));
  return tokens.map((token) => token.replace(PLAIN_IN_SINGLE_QUOTES, '"$1"'));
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

/** The operands of `||` or of `&&`. There is only one if the expression's outermost operator is another. */
export function operands(tokens: Tokens, operator: "||" | "&&"): Tokens[] {
  const looser = operator === "&&" ? ["?", "||"] : ["?"];
  return looser.some((each) => split(tokens, each).length > 1) ? [tokens] : split(tokens, operator);
}

/** The parts of `test ? then : otherwise`, if no other `?` stands beside it. */
export function conditional(tokens: Tokens): { test: Tokens; then: Tokens; otherwise: Tokens } | undefined {
  const [test = [], branches = [], another] = split(tokens, "?");
  const [then, otherwise] = split(branches, ":");
  return then && otherwise && !another ? { test, then, otherwise } : undefined;
}

/** `b == a` for `a == b`, where both are plain names. */
function mirrored(tokens: Tokens): string {
  return textOf(tokens).replace(/^(\w+(?: \. \w+)*) ([=!]=) (\w+(?: \. \w+)*)$/, "$3 $2 $1");
}

/** Whether `weak` is true whenever `strong` is. In CEL, `a || b` is true if one is, even if the other fails. */
export function follows(strong: Tokens, weak: Tokens, depth = 0): boolean {
  if ([textOf(strong), mirrored(strong), "true"].includes(textOf(weak))) return true;
  if (depth > DIFF_LIMITS.ruleDepth) return false;
  const holds = (a: Tokens, b: Tokens): boolean => follows(a, b, depth + 1);
  if (enclosed(strong) ?? enclosed(weak)) return holds(enclosed(strong) ?? strong, enclosed(weak) ?? weak);

  const [cases, demands] = [operands(strong, "||"), operands(weak, "&&")];
  if (cases.length > 1) return cases.every((each) => holds(each, weak));
  if (demands.length > 1) return demands.every((each) => holds(strong, each));
  const [givens, ways] = [operands(strong, "&&"), operands(weak, "||")];
  if (ways.length > 1 && ways.some((each) => holds(strong, each))) return true;
  if (givens.length > 1) return givens.some((each) => holds(each, weak));

  const [old, now] = [conditional(strong), conditional(weak)];
  if (!old || !now || textOf(old.test) !== textOf(now.test)) return false;
  return holds(old.then, now.then) && holds(old.otherwise, now.otherwise);
}
