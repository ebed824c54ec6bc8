// The rules of `lint`. The table in docs/reference/diagnostics.md follows from these rows,
// and from the catalogue's row for each name.
import type { LINT_RULE_CODES } from "../../core/catalogue/lint.js";
import type { LintRule } from "./rule.js";
import * as bounds from "./rules/bounds.js";
import * as lists from "./rules/lists.js";
import * as names from "./rules/names.js";
import * as status from "./rules/status.js";
import * as values from "./rules/values.js";
import type { LintSettings } from "./settings.js";

export type LintCode = keyof typeof LINT_RULE_CODES;

interface LintRow {
  readonly rule: LintRule;
  readonly isDefault: boolean;
  /** Its counterparts. Those of kube-api-linter are in lower case, and those of crd-schema-checker in CamelCase. */
  readonly upstream: readonly string[];
  /** A rule with more specific advice. If it reports a node, this rule does not. */
  readonly yieldsTo?: LintCode;
}

const on = (rule: LintRule, ...upstream: string[]): LintRow => ({ rule, isDefault: true, upstream });
const off = (rule: LintRule, ...upstream: string[]): LintRow => ({ rule, isDefault: false, upstream });

export const LINT_RULES: Readonly<Record<LintCode, LintRow>> = {
  "field-name-case": on(names.fieldNameCase, "jsontags"),
  "phase-field": on(names.phaseField, "nophase"),
  "timestamp-name": on(names.timestampName, "notimestamp"),
  "reference-name": on(names.referenceName, "noreferences"),
  "missing-description": off(names.missingDescription, "commentstart"),
  "description-start": off(names.descriptionStart, "commentstart"),
  "missing-list-type": { ...on(lists.missingListType, "ssatags", "ListsMustHaveSSATags"), yieldsTo: "conditions-list" },
  "set-of-objects": on(lists.setOfObjects, "ssatags"),
  "items-all-optional": on(lists.itemsAllOptional, "arrayofstruct"),
  "unsized-integer": on(values.unsizedInteger, "integers"),
  "unsigned-integer": on(values.unsignedInteger, "integers", "NoUints"),
  "float-field": on(values.floatField, "nofloats", "NoFloats"),
  "boolean-field": off(values.booleanField, "nobools", "NoBools"),
  "duration-field": on(values.durationField, "nodurations"),
  "map-field": on(values.mapField, "nomaps", "NoMaps"),
  "nullable-field": on(values.nullableField, "nonullable"),
  "required-with-default": on(values.requiredWithDefault, "defaultorrequired", "defaults"),
  "unbounded-string": off(bounds.unboundedString, "maxlength"),
  "unbounded-list": off(bounds.unboundedList, "maxlength"),
  "empty-allowed": off(bounds.emptyAllowed, "minlength"),
  "conditions-list": on(status.conditionsList, "conditions", "ConditionsMustHaveProperSSATags"),
  "condition-fields": on(status.conditionFields, "conditions", "ConditionsMustHaveProperSSATags"),
  "required-in-status": off(status.requiredInStatus, "statusoptional"),
  "status-without-subresource": on(status.statusWithoutSubresource, "statussubresource", "MustHaveStatus"),
  "subresource-without-status": off(status.subresourceWithoutStatus, "statussubresource"),
};

export function enabledRules({ enable = [], disable = [] }: LintSettings = {}): LintCode[] {
  const codes = Object.keys(LINT_RULES) as LintCode[];
  return codes.filter((code) => (LINT_RULES[code].isDefault || enable.includes(code)) && !disable.includes(code));
}
