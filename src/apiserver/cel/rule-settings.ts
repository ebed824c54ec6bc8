// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go ValidateCustomResourceDefinitionOpenAPISchema
//
// The checks that the server makes on a rule's fields before it compiles anything.
import type { Reporter } from "../../core/finding.js";
import { suggestChoice, type Suggestion } from "../../core/suggest.js";
import type { Schema, ValidationRule } from "../../schema/crd.js";
import { followFieldPath } from "./rule-field-path.js";

const REASONS = ["FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"];

const hasLineBreak = (text: string): boolean => /[\n\r]/.test(text);

/** `schema` is the node that has the rule. The paths that it reports start at the rule. */
export function checkRuleSettings(written: Partial<ValidationRule>, schema: Schema, report: Reporter): void {
  const { rule = "", message = "", reason, fieldPath = "" } = written;
  const reportKey = (key: keyof ValidationRule, text: string, fix: string, suggestion?: Suggestion): void =>
    report("bad-rule", { at: [key], message: text, fix, suggestion });

  if (rule.trim() === "") reportKey("rule", "The rule is empty.", "Write an expression, or remove the rule.");
  for (const key of ["message", "messageExpression"] as const) {
    if (written[key] && written[key].trim() === "")
      reportKey(key, `The rule's ${key} is blank.`, "Write one, or leave it out.");
  }
  if (hasLineBreak(message.trim()))
    reportKey("message", "The rule's message has a line break.", "Write it on one line.");
  if (hasLineBreak(rule.trim()) && message === "")
    reportKey("rule", "A rule of several lines needs a message.", "Add a message, or write it on one line.");
  if (reason !== undefined && !REASONS.includes(reason))
    reportKey("reason", `The server knows no reason ${JSON.stringify(reason)}.`, suggestChoice(reason, REASONS));

  const followed = followFieldPath(fieldPath, schema);
  const subject = `The fieldPath ${JSON.stringify(fieldPath)}`;
  if (hasLineBreak(fieldPath)) reportKey("fieldPath", `${subject} has a line break.`, "Write it on one line.");
  else if (followed.problem !== undefined)
    reportKey("fieldPath", `${subject} ${followed.problem}.`, followed.fix, followed.suggestion);
}
