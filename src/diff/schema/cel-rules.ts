// Changes to CEL rules. A new rule is breaking, unless its form shows that every value that was valid passes it.
import { celFieldName } from "../../model/cel-names.js";
import type { ValidationRule } from "../../model/crd.js";
import { showJson } from "../../model/json.js";
import { changedKeys, pairUp, sameSetting, type Pair } from "../pair-up.js";
import { enclosed, follows, operands, split, textOf, tokensOf, type Tokens } from "./cel-text.js";
import { alwaysHas, declaredField, fieldNames, fieldOf, isDefaulted, type Node } from "./node.js";
import type { SchemaFinding } from "./rule.js";

const RULES = "x-kubernetes-validations";
const PRESENCE_TEST = /^has \( (?:self|oldSelf) \. (\w+) \)$/;
const VALUE_TEST = /^self \. (\w+) in \[ ((?:(?:"[^"\\]*"|\d+|true|false)(?: , )?)+) \]$/;
const COUNT_OF_FIELDS = tokensOf("].filter(x,x==true).size()");

interface Rule {
  readonly written: ValidationRule;
  readonly tokens: Tokens;
  readonly index: number;
}

function rulesOf(node: Node | undefined): Rule[] {
  return (node?.schema[RULES] ?? []).map((written, index) => ({ written, index, tokens: tokensOf(written.rule) }));
}

/** The rules on an object's fields, as a union restates them on the object. */
function liftedRules(node: Node): Rule[] {
  return fieldNames(node).flatMap((name) => {
    const field = `self.${celFieldName(name) ?? ""}`;
    const lift = (tokens: Tokens): Tokens => {
      const rebased = tokens.map((token, index) => (token === "self" && tokens[index - 1] !== "." ? field : token));
      return tokensOf(`!has(${field}) || (${textOf(rebased)})`);
    };
    return rulesOf(declaredField(node, name))
      .filter(({ tokens }) => !tokens.includes("oldSelf"))
      .map((rule) => ({ ...rule, tokens: lift(rule.tokens) }));
  });
}

function fieldCalled(escaped: string | undefined, node: Node): string | undefined {
  return escaped === undefined ? undefined : fieldNames(node).find((name) => celFieldName(name) === escaped);
}

function asksForNewField(test: Tokens, { before, after }: Pair<Node>): boolean {
  const name = fieldCalled(PRESENCE_TEST.exec(textOf(test))?.[1], after);
  return name !== undefined && !fieldOf(before, name) && !isDefaulted(after, name);
}

function asksForNewValue(test: Tokens, { before }: Pair<Node>): boolean {
  const [, escaped, literals = ""] = VALUE_TEST.exec(textOf(test)) ?? [];
  const name = fieldCalled(escaped, before);
  if (name === undefined || !alwaysHas(before, name)) return false;
  const { enum: values, format } = declaredField(before, name)?.schema ?? {};
  // A value that needs an escape could be spelt in more than one way.
  const spellings = values?.map(showJson) ?? [];
  const isNotAsked = (spelling: string): boolean => !spelling.includes("\\") && !tokensOf(literals).includes(spelling);
  return !format && spellings.length > 0 && spellings.every(isNotAsked);
}

/** As in `!has(self.new)` and `!(self.type in ["New"])`, with which a union guards the rules of a member. */
function exemptsOldValues([first, ...rest]: Tokens, nodes: Pair<Node>): boolean {
  if (first !== "!") return false;
  const guard = enclosed(rest);
  if (!guard) return asksForNewField(rest, nodes);
  return operands(guard, "&&").some((test) => asksForNewField(test, nodes) || asksForNewValue(test, nodes));
}

/** Takes the new fields out of the list that `@exactlyOneOf` and its like count. */
function withoutNewFields(tokens: Tokens, nodes: Pair<Node>): Tokens {
  const end = tokens.indexOf("]");
  const isCount = tokens[0] === "[" && COUNT_OF_FIELDS.every((token, index) => tokens[end + index] === token);
  if (!isCount) return tokens;
  const tests = split(tokens.slice(1, end), ",").filter((test) => !asksForNewField(test, nodes));
  return ["[", ...tokensOf(tests.map(textOf).sort().join(",")), ...tokens.slice(end)];
}

function passesAllThatWasValid(rule: Rule, nodes: Pair<Node>): boolean {
  // A rule that names oldSelf does not run on a create, so it says nothing of one that does.
  const runsAsOften = (old: Rule): boolean =>
    sameSetting(old.written.optionalOldSelf, rule.written.optionalOldSelf) &&
    (rule.tokens.includes("oldSelf") || !old.tokens.includes("oldSelf"));
  const isWidened = (old: Rule): boolean =>
    follows(withoutNewFields(old.tokens, nodes), withoutNewFields(rule.tokens, nodes));
  return (
    operands(rule.tokens, "||").some((way) => exemptsOldValues(way, nodes)) ||
    [...rulesOf(nodes.before), ...liftedRules(nodes.before)].filter(runsAsOften).some(isWidened)
  );
}

function shown({ written }: Rule): string {
  const lines = written.rule.trim().split("\n");
  return lines.map((line) => line.trim()).join(" ");
}

export function celRules(nodes: Pair<Node>): SchemaFinding[] {
  const identity = ({ written, tokens }: Rule): string => `${written.optionalOldSelf === true} ${textOf(tokens)}`;
  const { added, removed, kept } = pairUp(rulesOf(nodes.before), rulesOf(nodes.after), identity);
  // Only for the wording: one rule that went and one that came are taken for an edit.
  const edited = added.length === 1 && removed.length === 1 ? removed[0] : undefined;

  const ofAdded = (rule: Rule): SchemaFinding => {
    const isSafe = passesAllThatWasValid(rule, nodes);
    const code = isSafe ? "validation-restated" : "rule-added";
    const subject = `A ${edited ? "changed" : "new"} rule ${isSafe ? "passes all that" : "may refuse what"} was valid`;
    const message = `${subject}: ${shown(rule)}${edited ? `, in place of ${shown(edited)}` : ""}`;
    return { code, message, at: [RULES, rule.index], wasAt: edited ? [RULES, edited.index] : [] };
  };
  const ofRemoved = (rule: Rule): SchemaFinding => ({
    code: "validation-loosened",
    message: `A rule was removed: ${shown(rule)}`,
    at: [],
    wasAt: [RULES, rule.index],
  });
  const ofKept = ({ before, after }: Pair<Rule>): SchemaFinding[] =>
    changedKeys(before.written, after.written, ["rule"]).map((key) => ({
      code: "documentation-changed",
      message: `The ${key} of a rule changed: ${shown(after)}`,
      at: [RULES, after.index],
      wasAt: [RULES, before.index],
    }));
  return [...added.map(ofAdded), ...(edited ? [] : removed.map(ofRemoved)), ...kept.flatMap(ofKept)];
}
