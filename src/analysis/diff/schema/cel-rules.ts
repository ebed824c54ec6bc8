// Changes to CEL rules. A new rule is breaking, unless every previously valid value is proved to pass it.
import { onOneLine } from "../../../core/excerpt.js";
import type { ValidationRule } from "../../../schema/crd.js";
import { VALIDATIONS } from "../../../schema/keywords.js";
import type { ChangeFinding } from "../change.js";
import { changedKeys, type Pair, type Pairing, pairUp } from "../pair-up.js";
import { isSeenOtherwise } from "./cel-view.js";
import type { Node } from "./node.js";
import { ruleWithoutWording } from "./without-wording.js";

interface Rule {
  readonly written: ValidationRule;
  readonly index: number;
}

function pairRules({ before, after }: Pair<Node>, keyOf: (rule: string) => string): Pairing<Rule> {
  const rulesOf = ({ schema }: Node): Rule[] =>
    (schema[VALIDATIONS] ?? []).map((written, index) => ({ written, index }));
  const identity = ({ written }: Rule): string => `${written.optionalOldSelf === true} ${keyOf(written.rule)}`;
  return pairUp(rulesOf(before), rulesOf(after), identity);
}

function shown({ written }: Rule): string {
  return onOneLine(written.rule);
}

function addedRule(rule: Rule, isSafe: boolean, replaced: Rule | undefined): ChangeFinding {
  const subject = `A ${replaced ? "changed" : "new"} rule ${isSafe ? "passes all that" : "may refuse what"} was valid`;
  return {
    code: isSafe ? "validation-restated" : "rule-added",
    message: `${subject}: ${shown(rule)}${replaced ? `, in place of ${shown(replaced)}` : ""}`,
    at: [VALIDATIONS, rule.index],
    wasAt: replaced ? [VALIDATIONS, replaced.index] : [],
    values: { old: replaced && ruleWithoutWording(replaced.written), new: ruleWithoutWording(rule.written) },
  };
}

function retypedRule({ before, after }: Pair<Rule>): ChangeFinding {
  const message = `A rule reads values whose type changed, and may refuse what was valid: ${shown(after)}`;
  const rule = ruleWithoutWording(after.written);
  return {
    code: "rule-added",
    message,
    values: { old: rule, new: rule },
    at: [VALIDATIONS, after.index],
    wasAt: [VALIDATIONS, before.index],
  };
}

function removedRule(rule: Rule): ChangeFinding {
  const message = `A rule was removed: ${shown(rule)}`;
  return { code: "validation-loosened", message, at: [], wasAt: [VALIDATIONS, rule.index] };
}

function keptRule({ before, after }: Pair<Rule>): ChangeFinding[] {
  return changedKeys(before.written, after.written, ["rule"]).map((key) => ({
    code: "documentation-changed",
    message: `The ${key} of a rule changed: ${shown(after)}`,
    at: [VALIDATIONS, after.index],
    wasAt: [VALIDATIONS, before.index],
  }));
}

export async function celRules(nodes: Pair<Node>): Promise<ChangeFinding[]> {
  const byText = pairRules(nodes, String);
  const isRetyped = nodes.after.schema[VALIDATIONS] !== undefined && isSeenOtherwise(nodes.before, nodes.after);
  if (byText.added.length === 0 && !isRetyped)
    return [...byText.removed.map(removedRule), ...byText.kept.flatMap(keptRule)];

  // Only a rule with a new text or new operands needs the parser, which is slow to load.
  const { ruleIdentity, safetyTest } = await import("./cel/safe-rules.js");
  const { added, removed, kept } = pairRules(nodes, ruleIdentity);
  const isSafe = safetyTest(nodes);
  // One removed rule and one added rule are worded as an edit. The verdict does not depend on it.
  const replaced = added.length === 1 && removed.length === 1 ? removed[0] : undefined;
  return [
    ...added.map((rule) => addedRule(rule, isSafe(rule.written), replaced)),
    ...(replaced ? [] : removed.map(removedRule)),
    ...kept.filter(({ after }) => isRetyped && !isSafe(after.written)).map(retypedRule),
    ...kept.flatMap(keptRule),
  ];
}
