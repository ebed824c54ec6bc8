// Whether a new CEL rule passes every value that was valid. Rules are read, never run.
import { bridge } from "../../../../apiserver/cel/syntax/bridge.js";
import type { Expression } from "../../../../apiserver/cel/syntax/expression.js";
import { parseExpression } from "../../../../apiserver/cel/syntax/parse.js";
import { sortedBy } from "../../../../core/order.js";
import { celFieldName } from "../../../../schema/cel-names.js";
import type { ValidationRule } from "../../../../schema/crd.js";
import { VALIDATIONS } from "../../../../schema/keywords.js";
import { fieldNames } from "../../../../schema/walk.js";
import { declaredField } from "../../../placed-schema.js";
import { type Pair, sameSetting } from "../../pair-up.js";
import type { Node } from "../node.js";
import { isAlwaysTrue, testsForNewField } from "./always-true.js";
import { implies } from "./implies.js";
import { isName, keyOf, parseRule } from "./syntax-tree.js";

interface Rule {
  readonly tree: Expression;
  readonly usesOldSelf: boolean;
  readonly optionalOldSelf: boolean | undefined;
}

const COUNTING_FILTER = keyOf(parseExpression("[].filter(x, x == true)"));

/** Equal for two rules that differ only in their spaces, their comments and their choice of quotes. */
export function ruleIdentity(text: string): string {
  const parsed = parseRule(text);
  return parsed ? `${bridge(text).source.replace(/[\s'"]/g, "")} ${keyOf(parsed.tree)}` : text;
}

/** Drops the new fields from the list that `@exactlyOneOf` and its like count, and sorts the rest. */
function withoutNewFields(node: Expression, nodes: Pair<Node>): Expression {
  if (node.kind === "call") return { ...node, args: node.args.map((each) => withoutNewFields(each, nodes)) };
  if (node.kind !== "loop" || node.range.kind !== "list") return node;
  const { range } = node;
  if (keyOf({ ...node, range: { ...range, items: [] } }) !== COUNTING_FILTER) return node;
  const items = range.items.filter(({ value }) => !testsForNewField(value, nodes));
  return { ...node, range: { ...range, items: sortedBy(items, ({ value }) => keyOf(value)) } };
}

function readRule({ rule, optionalOldSelf }: ValidationRule, nodes: Pair<Node>): Rule | undefined {
  const parsed = parseRule(rule);
  if (!parsed) return undefined;
  const usesOldSelf = parsed.nodes.some((node) => isName(node, "oldSelf"));
  return { tree: withoutNewFields(parsed.tree, nodes), usesOldSelf, optionalOldSelf };
}

/** A field's rule as a union restates it on the object. A rule that reads `oldSelf`, or shadows `self`, has no such form. */
function onParent(rule: string, field: string): string | undefined {
  const nodes = parseRule(rule)?.nodes;
  const shadowsSelf = (node: Expression): boolean =>
    node.kind === "loop" ? node.variables.includes("self") : node.kind === "let" && node.name === "self";
  if (!nodes || nodes.some((node) => isName(node, "oldSelf") || shadowsSelf(node))) return undefined;
  const ends = new Set(nodes.filter((node) => isName(node, "self")).map(({ offset }) => offset + "self".length));
  const cuts = [0, ...ends].sort((a, b) => a - b);
  const restated = cuts.map((start, index) => rule.slice(start, cuts[index + 1])).join(`.${field}`);
  // The rule may end in a comment, which the line break closes.
  return `!has(self.${field}) || (${restated}\n)`;
}

/** The object's own rules, and those of its fields. */
function rulesKnownAt(node: Node): ValidationRule[] {
  const ofFields = fieldNames(node.schema).flatMap((name) => {
    const field = celFieldName(name);
    return (declaredField(node, name)?.schema[VALIDATIONS] ?? []).flatMap((written) => {
      const rule = field === undefined ? undefined : onParent(written.rule, field);
      return rule === undefined ? [] : [{ ...written, rule }];
    });
  });
  return [...(node.schema[VALIDATIONS] ?? []), ...ofFields];
}

/** Gives the test for the new rules of one schema. A rule that cannot be parsed is not safe. */
export function safetyTest(nodes: Pair<Node>): (rule: ValidationRule) => boolean {
  const oldRules = rulesKnownAt(nodes.before).flatMap((written) => readRule(written, nodes) ?? []);
  return (written) => {
    const rule = readRule(written, nodes);
    if (!rule) return false;
    // A rule that reads oldSelf does not run on a create, so it guarantees nothing to a rule that does.
    const premises = oldRules.filter(
      (old) => sameSetting(old.optionalOldSelf, rule.optionalOldSelf) && (rule.usesOldSelf || !old.usesOldSelf),
    );
    const wasGuaranteed = (part: Expression): boolean => premises.some(({ tree }) => implies(tree, part));
    return isAlwaysTrue(rule.tree, { ...nodes, wasGuaranteed });
  };
}
