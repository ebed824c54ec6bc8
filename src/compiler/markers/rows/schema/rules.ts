// The markers that give a CEL rule, written or generated.
import type { ValidationRule } from "../../../../schema/crd.js";
import { type MarkerDefinition, row } from "../../definition.js";
import { isCut, readsCutFields } from "../../effects/beyond-depth.js";
import {
  type FieldGroup,
  fieldGroupFallback,
  fieldGroupRule,
  IMMUTABLE_RULE,
  staysSetRule,
} from "../../effects/generated-rules.js";
import { about, choice, flag, listOf, optional, record, text, toggle, type ValueSyntax } from "../../value-syntax.js";
import { on, VALIDATION } from "./common.js";

const anyText = text("TEXT");

const expression = about("expression", anyText);

const ruleRecord = record<ValidationRule>({
  rule: expression,
  message: optional(anyText),
  messageExpression: optional(expression),
  reason: optional(choice("FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate")),
  fieldPath: optional(about("ownPath", anyText)),
  optionalOldSelf: { ...toggle, read: (written) => written && toggle.read(written) },
});

const rule: ValueSyntax<ValidationRule> = {
  extent: "expression",
  subject: "expression",
  keys: ruleRecord.keys,
  placeholder: `EXPR|${ruleRecord.placeholder}`,
  read: (written) => (written?.text === undefined ? ruleRecord.read(written) : { rule: written.text }),
};

const fieldGroup = (group: FieldGroup, order: number, help: string): MarkerDefinition<readonly string[]> => ({
  value: listOf(about("field", text("FIELD"))),
  on,
  repeats: true,
  kubebuilder: [VALIDATION + group.charAt(0).toUpperCase() + group.slice(1)],
  fits: ["object"],
  order,
  rule: (names, node) => fieldGroupRule(group, names, node),
  fallback: (names, node) => fieldGroupFallback(group, names, node),
  needsCutFields: (_names, node) => isCut(node),
  help,
});

export const RULE_MARKERS = {
  rule: row({
    value: rule,
    on,
    repeats: true,
    kubebuilder: [{ name: `${VALIDATION}XValidation`, keys: {} }],
    keyword: "x-kubernetes-validations",
    rule: (written) => written,
    needsCutFields: (written, node) => readsCutFields(written.rule, node),
    help: "A CEL rule.",
  }),
  // Generated rules follow the written ones, in controller-gen's order.
  immutable: row({
    value: flag,
    on,
    kubebuilder: ["k8s:immutable"],
    order: 1,
    rule: () => IMMUTABLE_RULE,
    parentRule: staysSetRule,
    help: "Once set, the field cannot be changed, removed or set to null. See [generated rules](rules.md#generated-rules).",
  }),
  atMostOneOf: fieldGroup("atMostOneOf", 2, "No two of these fields may be set."),
  exactlyOneOf: fieldGroup("exactlyOneOf", 3, "One of these fields must be set, and only one."),
  atLeastOneOf: fieldGroup("atLeastOneOf", 4, "One or more of these fields must be set."),
};
