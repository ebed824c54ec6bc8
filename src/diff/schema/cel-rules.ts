// Changes to CEL rules. A new rule is breaking, unless its form shows that every value that was valid passes it.
import { celFieldName } from "../../model/cel-names.js";
import type { ValidationRule } from "../../model/crd.js";
import { pairUp, sameSetting, type Pair } from "../pair-up.js";
import { alternatives, enclosed, split, textOf, tokensOf, type Tokens } from "./cel-text.js";
import { alwaysHas, declaredField, fieldNames, fieldOf, isDefaulted, type Node } from "./node.js";
import type { SchemaFinding } from "./rule.js";

const RULES = "x-kubernetes-validations";

interface Rule {
  readonly written: ValidationRule;
  readonly tokens: Tokens;
  readonly index: number;
}

function rulesOf(node: Node | undefined): Rule[] {
  return (node?.schema[RULES] ?? []).map((written, index) => ({ written, index, tokens: tokensOf(written.rule) }));
}

const identity = ({ written, tokens }: Rule): string => `${written.optionalOldSelf === true} ${textOf(tokens)}`;

/** The rules on an object's fields, as a union restates them on the object. */
function liftedRules(node: Node): Rule[] {
  return fieldNames(node).flatMap((name) => {
    const field = ["self", ".", celFieldName(name) ?? ""];
    const rebase = (token: string, index: number, tokens: Tokens): Tokens =>
      token === "self" && tokens[index - 1] !== "." ? field : [token];
    return rulesOf(declaredField(node, name))
      .filter(({ tokens }) => !tokens.includes("oldSelf"))
      .map((rule) => ({
        ...rule,
        tokens: ["!", "has", "(", ...field, ")", "||", "(", ...rule.tokens.flatMap(rebase), ")"],
      }));
  });
}

/** Whether a test is false of every old value: it asks for a new field, or for a new value of an enum. */
function neverHeld(test: Tokens, { before, after }: Pair<Node>): boolean {
  const fieldCalled = (escaped?: string): string | undefined =>
    fieldNames(after).find((name) => escaped !== undefined && celFieldName(name) === escaped);
  const sought = fieldCalled(/^has \( self \. (\w+) \)$/.exec(textOf(test))?.[1]);
  if (sought !== undefined) return !fieldOf(before, sought) && !isDefaulted(after, sought);

  const [, escaped, literals = ""] =
    /^self \. (\w+) in \[ ((?:(?:"[^"\\]*"|\d+|true|false)(?: , )?)+) \]$/.exec(textOf(test)) ?? [];
  const name = fieldCalled(escaped);
  const values = name !== undefined && alwaysHas(before, name) ? declaredField(before, name)?.schema.enum : undefined;
  const listed = tokensOf(literals);
  return (
    values?.every(
      (value) => !listed.includes(typeof value === "string" ? `"${value}"` : textOf([String(value as number)])),
    ) === true
  );
}

/** As in `!has(self.new)` and `!(self.type in ["New"])`, with which a union guards the rules of a member. */
function alwaysHeld([first, ...rest]: Tokens, nodes: Pair<Node>): boolean {
  if (first !== "!") return false;
  const inner = enclosed(rest);
  if (!inner) return rest[0] === "has" && neverHeld(rest, nodes);
  return (
    alternatives(inner).every((each) => split(each, "&&").some((test) => neverHeld(test, nodes))) &&
    !inner.includes("?")
  );
}

/** Takes new fields out of the sum that `@exactlyOneOf` and its like give. */
function withoutNewFields(tokens: Tokens, nodes: Pair<Node>): Tokens {
  const [sum = [], comparison = []] = [tokens.slice(0, -2), tokens.slice(-2)];
  const terms = split(sum, "+").map((term) => split(enclosed(term) ?? [], "?"));
  if (!terms.every(([, counts = []]) => textOf(counts) === "1 : 0")) return tokens;
  const kept = terms.filter(([test = []]) => !neverHeld(test, nodes));
  return [...kept.flatMap(([test = []]) => ["+", "(", ...test, "?", "1", ":", "0", ")"]).slice(1), ...comparison];
}

function passesAllThatWasValid({ written, tokens }: Rule, nodes: Pair<Node>): boolean {
  const ways = alternatives(withoutNewFields(tokens, nodes));
  const texts = new Set(ways.map(textOf));
  const isWidened = (old: Rule): boolean =>
    sameSetting(old.written.optionalOldSelf, written.optionalOldSelf) &&
    alternatives(old.tokens).every((way) => texts.has(textOf(way)));
  return (
    ways.some((way) => alwaysHeld(way, nodes)) ||
    [...rulesOf(nodes.before), ...liftedRules(nodes.before)].some(isWidened)
  );
}

export function celRules(nodes: Pair<Node>): SchemaFinding[] {
  const { added, removed, kept } = pairUp(rulesOf(nodes.before), rulesOf(nodes.after), identity);
  const finding = (code: SchemaFinding["code"], { written, index }: Rule, message: string): SchemaFinding => ({
    code,
    message: `${message}: ${written.rule.trim().replace(/\s*\n\s*/g, " ")}`,
    at: [RULES, index],
  });
  const reworded = kept.filter(
    ({ before, after }) => !sameSetting({ ...before.written, rule: "" }, { ...after.written, rule: "" }),
  );
  return [
    ...added.map((rule) => ({
      ...(passesAllThatWasValid(rule, nodes)
        ? finding("validation-restated", rule, "A new rule passes every value that was valid")
        : finding("rule-added", rule, "A rule is new")),
      wasAt: [],
    })),
    ...removed.map((rule) => ({
      ...finding("validation-loosened", rule, "A rule was removed"),
      at: [],
      wasAt: [RULES, rule.index],
    })),
    ...reworded.map(({ before, after }) => ({
      ...finding("documentation-changed", after, "A rule reports its failure differently"),
      wasAt: [RULES, before.index],
    })),
  ];
}
