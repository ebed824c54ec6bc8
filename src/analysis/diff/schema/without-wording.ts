import { canonicalText, type JsonValue, withoutUndefined } from "../../../core/json.js";
import { sortedBy } from "../../../core/order.js";
import type { Schema, ValidationRule } from "../../../schema/crd.js";
import { VALIDATIONS } from "../../../schema/keywords.js";
import { mapSchema } from "../../../schema/walk.js";

export const DOCUMENTATION = ["description", "title", "example", "externalDocs"] as const;

export function inOrder<Value extends JsonValue>(values: readonly Value[]): Value[] {
  return sortedBy(values, canonicalText);
}

export function ruleWithoutWording({ rule, optionalOldSelf }: ValidationRule): ValidationRule {
  return withoutUndefined({ rule: rule.trim(), optionalOldSelf: optionalOldSelf || undefined });
}

/** Keeps only what affects validation: drops documentation and rule messages, and sorts the sets. */
export function withoutWording(schema: Schema): Schema {
  return mapSchema(schema, (node) =>
    withoutUndefined({
      ...node,
      ...Object.fromEntries(DOCUMENTATION.map((keyword) => [keyword, undefined])),
      required: node.required?.length ? inOrder(node.required) : undefined,
      enum: node.enum && inOrder(node.enum),
      [VALIDATIONS]: node[VALIDATIONS] && inOrder(node[VALIDATIONS].map(ruleWithoutWording)),
    }),
  );
}
