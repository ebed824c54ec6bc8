// Whether a CEL expression is true of every old value, because all that it asks is about new fields and enum values.
import { showJson } from "../../../core/json.js";
import { celFieldName } from "../../../schema/cel-names.js";
import { DIFF_LIMITS } from "../limits.js";
import type { Pair } from "../pair-up.js";
import { conditional, enclosed, operands, textOf, type Tokens, tokensOf } from "./cel-text.js";
import { alwaysHas, declaredField, fieldNames, fieldOf, isDefaulted, type Node } from "./node.js";

const LITERAL = String.raw`(?:"[^"\\]*"|0|[1-9]\d*|true|false)`;
const PRESENCE_TEST = /^has \( (?:self|oldSelf) \. (\w+) \)$/;
const EQUALITY_TEST = new RegExp(String.raw`^self \. (\w+) (== ${LITERAL}|in \[ (?:${LITERAL}(?: , )?)+ \])$`);
const INEQUALITY_TEST = new RegExp(String.raw`^self \. (\w+) != (${LITERAL})$`);

interface Knowledge extends Pair<Node> {
  /** Whether the old rules made sure of an expression. */
  readonly wasEnsured: (tokens: Tokens) => boolean;
}

function fieldCalled(escaped: string | undefined, node: Node): string | undefined {
  return escaped === undefined ? undefined : fieldNames(node).find((name) => celFieldName(name) === escaped);
}

export function asksForNewField(test: Tokens, { before, after }: Pair<Node>): boolean {
  const name = fieldCalled(PRESENCE_TEST.exec(textOf(test))?.[1], after);
  return name !== undefined && !fieldOf(before, name) && !isDefaulted(after, name);
}

function comparesWithNewValue(form: RegExp, test: Tokens, { before }: Pair<Node>): boolean {
  const [, escaped, literals = ""] = form.exec(textOf(test)) ?? [];
  const name = fieldCalled(escaped, before);
  if (name === undefined || !alwaysHas(before, name)) return false;
  const { enum: values, format } = declaredField(before, name)?.schema ?? {};
  // A value that needs an escape could be spelt in more than one way.
  const spellings = values?.map(showJson) ?? [];
  const isNotAsked = (spelling: string): boolean => !spelling.includes("\\") && !tokensOf(literals).includes(spelling);
  return !format && spellings.length > 0 && spellings.every(isNotAsked);
}

function isPlainly(outcome: boolean, tokens: Tokens, known: Knowledge): boolean {
  if (textOf(tokens) === String(outcome)) return true;
  if (!outcome) return asksForNewField(tokens, known) || comparesWithNewValue(EQUALITY_TEST, tokens, known);
  const deniesNewField = tokens[0] === "!" && asksForNewField(tokens.slice(1), known);
  return deniesNewField || comparesWithNewValue(INEQUALITY_TEST, tokens, known) || known.wasEnsured(tokens);
}

/** In CEL, one true operand decides `||` and one false operand decides `&&`, even if another fails. */
function isAlways(outcome: boolean, tokens: Tokens, known: Knowledge, depth: number): boolean {
  if (isPlainly(outcome, tokens, known)) return true;
  if (depth > DIFF_LIMITS.ruleDepth) return false;
  const is = (wanted: boolean, part: Tokens): boolean => isAlways(wanted, part, known, depth + 1);
  const agrees = (part: Tokens): boolean => is(outcome, part);

  const choice = conditional(tokens);
  if (choice) return is(false, choice.test) ? agrees(choice.otherwise) : is(true, choice.test) && agrees(choice.then);
  const [ways, demands] = [operands(tokens, "||"), operands(tokens, "&&")];
  if (ways.length > 1) return outcome ? ways.some(agrees) : ways.every(agrees);
  if (demands.length > 1) return outcome ? demands.every(agrees) : demands.some(agrees);
  const isDenial = tokens[0] === "!";
  const inner = enclosed(isDenial ? tokens.slice(1) : tokens);
  return inner !== undefined && is(isDenial ? !outcome : outcome, inner);
}

/** As `!has(self.new) || ...` is, and `!(self.type in ["New"]) || ...`, with which a union guards a member's rules. */
export function isAlwaysTrue(rule: Tokens, known: Knowledge): boolean {
  return isAlways(true, rule, known, 0);
}
