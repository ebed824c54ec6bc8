// Turns CEL rules into tags. A rule that a marker generates, word for word, becomes that marker again.
import { fieldGroupRule } from "../../../compiler/markers/effects/generated-rules.js";
import { BadValue } from "../../../compiler/markers/written-value.js";
import { sameJson, withoutUndefined } from "../../../core/json.js";
import type { Schema, ValidationRule } from "../../../schema/crd.js";
import { commaList, flow, restOfLine, type Tag } from "../comments/values.js";
import { type Keywords, shallowNode } from "./keywords.js";

/** `generate` puts the rules of these markers after the written rules, in this order. */
export const FIELD_GROUPS = ["atMostOneOf", "exactlyOneOf", "atLeastOneOf"] as const;

type FieldGroup = (typeof FIELD_GROUPS)[number];

/** Whether the tag gives a CEL rule. Such tags must keep their order. */
export function isRuleTag(tag: Tag): boolean {
  return ["rule", ...FIELD_GROUPS].some((name) => tag.startsWith(`${name} `));
}

function writtenRuleTag(written: ValidationRule): Tag {
  const { rule, message, messageExpression, reason, fieldPath, optionalOldSelf } = written;
  const ordered = withoutUndefined({ rule, message, messageExpression, reason, fieldPath, optionalOldSelf });
  return `rule ${Object.keys(ordered).length === 1 ? restOfLine(rule) : flow(ordered)}`;
}

/** The fields that the rule names, if it is the very rule that this marker generates. */
export function groupedFields(
  group: FieldGroup,
  rule: ValidationRule | undefined,
  schema: Schema,
): string[] | undefined {
  const names = /one of the fields in \[(.+)\]/.exec(rule?.message ?? "")?.[1]?.split(" ");
  try {
    const isGenerated = names && sameJson(rule, fieldGroupRule(group, names, shallowNode(schema)));
    return isGenerated ? names : undefined;
  } catch (error) {
    if (error instanceof BadValue) return undefined;
    throw error;
  }
}

export function ruleTags(keywords: Keywords): Tag[] {
  const written = [...(keywords.take("x-kubernetes-validations", (rules) => rules.length > 0) ?? [])];
  const generated: Tag[] = [];
  for (const group of FIELD_GROUPS.toReversed()) {
    for (let names; (names = groupedFields(group, written.at(-1), keywords.schema)); written.pop())
      generated.unshift(`${group} ${commaList(names)}`);
  }
  return [...written.map(writtenRuleTag), ...generated];
}
