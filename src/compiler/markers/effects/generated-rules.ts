// The CEL rules that markers generate, word for word as controller-gen writes those that it has. Unlike there, a field's
// name is escaped: servers before 1.32 refuse a reserved word such as `namespace`.
import { escapeName } from "../../../schema/cel-names.js";
import type { Schema, ValidationRule } from "../../../schema/crd.js";
import { valueOf } from "../../model/node.js";
import type { NodeRule, RuleFallback, SchemaNode } from "../../model/resolved.js";
import { badChoice, BadValue } from "../written-value.js";

const FIELD_GROUPS = {
  atMostOneOf: { test: "<= 1", count: "at most", verb: "may" },
  exactlyOneOf: { test: "== 1", count: "exactly", verb: "must" },
  atLeastOneOf: { test: ">= 1", count: "at least", verb: "must" },
} as const;

export type FieldGroup = keyof typeof FIELD_GROUPS;

export const IMMUTABLE_RULE: ValidationRule = { rule: "self == oldSelf", message: "field is immutable" };

/** It fails only where the rule above has missed a change. */
export const MIRRORED_RULE: ValidationRule = { ...IMMUTABLE_RULE, rule: "self != oldSelf || oldSelf == self" };

function celName(name: string): string {
  const escaped = escapeName(name);
  if (escaped !== undefined) return escaped;
  throw new BadValue(`needs a rule on "${name}", a name that rules cannot refer to`, "Rename the field.");
}

/** A field's own rule does not run when the field is removed, so its parent needs this one. */
export function staysSetRule(name: string): ValidationRule {
  const field = celName(name);
  return { rule: `!has(oldSelf.${field}) || has(self.${field})`, message: `field ${name} is immutable once set` };
}

/**
 * Keeps the first field of `tested` while all of them are set in the old value, which then holds the value `immutable`.
 * If only one member of a union is immutable, `memberTest` tells whether the last of the fields is that member.
 */
export function holderStaysRule(
  tested: readonly string[],
  immutable: string,
  memberTest: NodeRule["memberTest"],
): ValidationRule {
  const [name = ""] = tested;
  if (name === immutable && !memberTest) return staysSetRule(name);
  const oldValue = (steps: number): string => ["oldSelf", ...tested.slice(0, steps).map(celName)].join(".");
  const tests = tested.map((_, index) => `has(${oldValue(index + 1)})`);
  if (memberTest) tests.push(memberTest(oldValue(tested.length)));
  return {
    rule: `!${tests.length > 1 ? `(${tests.join(" && ")})` : tests.join()} || has(self.${celName(name)})`,
    message: `field ${name} cannot be removed, because ${immutable} is immutable`,
  };
}

export function isStaysSetRule({ rule }: ValidationRule): boolean {
  return /^!has\(oldSelf\.(\w+)\) \|\| has\(self\.\1\)$/.test(rule);
}

export function isImmutable({ parentRule }: NodeRule): boolean {
  return parentRule === staysSetRule;
}

export function fieldGroupRule(group: FieldGroup, names: readonly string[], node: SchemaNode): ValidationRule {
  for (const [index, name] of names.entries()) {
    const property = node.properties?.get(name);
    if (!property) throw badChoice(`names "${name}", which is not a field`, name, [...(node.properties?.keys() ?? [])]);
    if (property.required.value) throw new BadValue(`names "${name}", which is required`, `Make ${name} optional.`);
    if (names.indexOf(name) < index) throw new BadValue(`names "${name}" twice`);
  }
  const { test, count, verb } = FIELD_GROUPS[group];
  return {
    rule: `[${names.map((name) => `has(self.${celName(name)})`).join(",")}].filter(x,x==true).size() ${test}`,
    message: `${count} one of the fields in [${names.join(" ")}] ${verb} be set`,
  };
}

/** The same as value validations. `has()` is false for null, which `required` alone would count as set. */
function fieldGroupConstraint(group: FieldGroup, names: readonly string[], node: SchemaNode): Schema {
  const tests = names.map((name): Schema => {
    const field = node.properties?.get(name)?.schema;
    // The server does not test null against `not`, so null is the one value that passes an empty one.
    const notNull = field && valueOf(field, "nullable") ? { not: { properties: { [name]: { not: {} } } } } : {};
    return { required: [name], ...notNull };
  });
  if (group === "atLeastOneOf") return { anyOf: tests };
  return { oneOf: group === "exactlyOneOf" ? tests : [...tests, { not: { anyOf: tests } }] };
}

/** The costs are the server's estimates. They are stated here so that generating does not have to load CEL. */
export function fieldGroupFallback(group: FieldGroup, names: readonly string[], node: SchemaNode): RuleFallback {
  const sum = names.map((name) => `(has(self.${celName(name)}) ? 1 : 0)`).join(" + ");
  return {
    usualCost: 23 + 15 * names.length,
    cheaper: { ...fieldGroupRule(group, names, node), rule: `${sum} ${FIELD_GROUPS[group].test}` },
    cheaperCost: 2 * names.length,
    constraint: fieldGroupConstraint(group, names, node),
  };
}
