// What the server asks of a rule before it compiles anything.
import { suggestChoice } from "../../core/suggest.js";
import type { Schema, ValidationRule } from "../../schema/crd.js";
import { followFieldPath } from "./rule-field-path.js";

const REASONS = ["FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"];

export interface BadSetting {
  readonly key: keyof ValidationRule;
  readonly message: string;
  readonly fix: string;
}

const hasLineBreak = (text: string): boolean => /[\n\r]/.test(text);

export function* badSettings(written: Partial<ValidationRule>, schema: Schema): Generator<BadSetting> {
  const { rule = "", message = "", reason, fieldPath = "" } = written;
  if (rule.trim() === "")
    yield { key: "rule", message: "The rule is empty.", fix: "Write an expression, or remove the rule." };
  for (const key of ["message", "messageExpression"] as const) {
    if (written[key] && written[key].trim() === "") {
      yield { key, message: `The rule's ${key} is blank.`, fix: "Write one, or leave it out." };
    }
  }
  if (hasLineBreak(message.trim())) {
    yield { key: "message", message: "The rule's message has a line break.", fix: "Write it on one line." };
  }
  if (hasLineBreak(rule.trim()) && message === "") {
    yield {
      key: "rule",
      message: "A rule of several lines needs a message.",
      fix: "Add a message, or write it on one line.",
    };
  }
  if (reason !== undefined && !REASONS.includes(reason)) {
    yield {
      key: "reason",
      message: `The server knows no reason ${JSON.stringify(reason)}.`,
      fix: suggestChoice(reason, REASONS),
    };
  }
  const followed = followFieldPath(fieldPath, schema);
  const subject = `The fieldPath ${JSON.stringify(fieldPath)}`;
  if (hasLineBreak(fieldPath)) {
    yield { key: "fieldPath", message: `${subject} has a line break.`, fix: "Write it on one line." };
  } else if (followed.problem !== undefined) {
    yield { key: "fieldPath", message: `${subject} ${followed.problem}.`, fix: followed.fix };
  }
}
