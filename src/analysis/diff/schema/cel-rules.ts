// Changes to CEL rules. A new rule is breaking, unless its form shows that every value that was valid passes it.
import { onOneLine } from "../../../core/excerpt.js";
import { celFieldName } from "../../../schema/cel-names.js";
import type { ValidationRule } from "../../../schema/crd.js";
import { changedKeys, type Pair, pairUp, sameSetting } from "../pair-up.js";
import { asksForNewField, isAlwaysTrue } from "./cel-guards.js";
import { follows, split, textOf, type Tokens, tokensOf } from "./cel-text.js";
import { declaredField, fieldNames, type Node } from "./node.js";
import type { SchemaFinding } from "./rule.js";

const RULES = "x-kubernetes-validations";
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
  const known = [...rulesOf(nodes.before), ...liftedRules(nodes.before)]
    .filter(runsAsOften)
    .map(({ tokens }) => withoutNewFields(tokens, nodes));
  const wasEnsured = (part: Tokens): boolean => {
    const demand = withoutNewFields(part, nodes);
    return known.some((old) => follows(old, demand));
  };
  return isAlwaysTrue(rule.tokens, { ...nodes, wasEnsured });
}

function shown({ written }: Rule): string {
  return onOneLine(written.rule);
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
