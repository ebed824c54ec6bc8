// What the old schema guarantees of a value beyond its plain keywords, as rules.
import { celFieldName } from "../../../../schema/cel-names.js";
import type { Schema, ValidationRule } from "../../../../schema/crd.js";
import { VALIDATIONS } from "../../../../schema/keywords.js";
import { declaredField } from "../../../placed-schema.js";
import type { Node } from "../node.js";

/**
 * Writes a condition as a CEL rule. Returns undefined if it tests more than which fields are set, or tests a nullable
 * field: null counts as set in a schema, but not in a rule.
 */
function asRule(condition: Schema, owner: Node): string | undefined {
  const { required = [], allOf = [], anyOf, oneOf, not, ...rest } = condition;
  const has = (name: string): string | undefined => {
    const field = declaredField(owner, name);
    return field && !field.schema.nullable && celFieldName(name) ? `has(self.${celFieldName(name)})` : undefined;
  };
  const joined = (branches: readonly Schema[], join: (rules: string[]) => string): string | undefined => {
    const rules = branches.map((branch) => asRule(branch, owner));
    return rules.length > 0 && rules.every((rule) => rule !== undefined) ? `(${join(rules)})` : undefined;
  };
  const parts = [
    ...required.map(has),
    ...allOf.map((each) => asRule(each, owner)),
    ...(anyOf ? [joined(anyOf, (rules) => rules.join(" || "))] : []),
    ...(oneOf ? [joined(oneOf, (rules) => `[${rules.join()}].exists_one(x, x)`)] : []),
    ...(not ? [joined([not], (rules) => `!${rules.join()}`)] : []),
  ];
  return Object.keys(rest).length > 0 || parts.includes(undefined) ? undefined : `(${["true", ...parts].join(" && ")})`;
}

export function rulesHeldBy(node: Node): ValidationRule[] {
  const ofConditions = node.conditions.flatMap(({ schema }) => asRule(schema, node) ?? []);
  return [...(node.schema[VALIDATIONS] ?? []), ...ofConditions.map((rule) => ({ rule }))];
}
