// The CEL rules that markers generate, word for word as controller-gen writes them.
import { suggestChoice } from "../../../core/suggest.js";
import { celFieldName } from "../../../schema/cel-names.js";
import type { ValidationRule } from "../../../schema/crd.js";
import type { SchemaNode } from "../../model/resolved.js";
import { BadValue } from "../written-value.js";

const FIELD_GROUPS = {
  atMostOneOf: { test: "<= 1", count: "at most", verb: "may" },
  exactlyOneOf: { test: "== 1", count: "exactly", verb: "must" },
  atLeastOneOf: { test: ">= 1", count: "at least", verb: "must" },
} as const;

export type FieldGroup = keyof typeof FIELD_GROUPS;

export const IMMUTABLE_RULE: ValidationRule = { rule: "self == oldSelf", message: "field is immutable" };

function celName(name: string): string {
  const escaped = celFieldName(name);
  if (escaped !== undefined) return escaped;
  throw new BadValue(`needs a rule on "${name}", a name that rules cannot refer to`, "Rename the field.");
}

/** A field's own rule does not run when the field is removed, so its parent needs this one. */
export function staysSetRule(name: string): ValidationRule {
  const field = celName(name);
  return { rule: `!has(oldSelf.${field}) || has(self.${field})`, message: `field ${name} is immutable once set` };
}

export function fieldGroupRule(group: FieldGroup, names: readonly string[], node: SchemaNode): ValidationRule {
  for (const [index, name] of names.entries()) {
    const property = node.properties?.get(name);
    if (!property)
      throw new BadValue(
        `names "${name}", which is not a field`,
        suggestChoice(name, [...(node.properties?.keys() ?? [])]),
      );
    if (property.required.value) throw new BadValue(`names "${name}", which is required`, `Make ${name} optional.`);
    if (names.indexOf(name) < index) throw new BadValue(`names "${name}" twice`);
  }
  const { test, count, verb } = FIELD_GROUPS[group];
  return {
    rule: `[${names.map((name) => `has(self.${celName(name)})`).join(",")}].filter(x,x==true).size() ${test}`,
    message: `${count} one of the fields in [${names.join(" ")}] ${verb} be set`,
  };
}
