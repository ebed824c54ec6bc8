// The server allows no rule inside anyOf, so a branch's rule moves to the joined object, behind a test for that branch.
import { sameJson, showJson } from "../../../core/json.js";
import { escapeName } from "../../../schema/cel-names.js";
import type { ValidationRule } from "../../../schema/crd.js";
import { isImmutable, isStaysSetRule } from "../../markers/effects/generated-rules.js";
import type { NodeRule, SchemaNode } from "../../model/resolved.js";
import { replaceVariables, variablesIn } from "../cel-text.js";
import { UnionConflict } from "./conflict.js";
import { fieldOf, refuses, requiredFields, valuesOf } from "./discriminants.js";
import { commonTo, isNonEmpty, type Nodes } from "./join.js";

/** A reserved word is escaped as `__word__`, or the server cannot estimate the size of the field. */
function selfField(name: string, subject = "self"): string {
  const escaped = escapeName(name);
  if (escaped === undefined)
    throw new UnionConflict(`a member's rule needs "${name}", a name that rules cannot refer to`);
  return `${subject}.${escaped}`;
}

/** Makes the same change to a rule and to its cheaper form. `addedCost` is what the change adds to one run. */
export function rewritten(rule: NodeRule, change: (value: ValidationRule) => ValidationRule, addedCost = 0): NodeRule {
  const fallback = rule.fallback && {
    usualCost: rule.fallback.usualCost + addedCost,
    cheaper: change(rule.fallback.cheaper),
    cheaperCost: rule.fallback.cheaperCost + addedCost,
  };
  return { ...rule, value: change(rule.value), fallback, costPerKey: undefined, conditional: true };
}

/** The guard tests the old value, so that an immutable member cannot be replaced by another member. */
export function immutableWhile(rule: NodeRule, isMember: (subject: string) => string): NodeRule {
  const inner = rule.memberTest;
  return {
    ...rewritten(rule, (value) => ({ ...value, rule: `!(${isMember("oldSelf")}) || (${value.rule})` })),
    memberTest: inner ? (subject) => `${isMember(subject)} && ${inner(subject)}` : isMember,
  };
}

/** An expression that is true for one branch only, and the server's estimate of its cost with a `!` before it. */
interface BranchTest {
  readonly on: (subject: string) => string;
  readonly cost: number;
}

function branchTest(
  branch: SchemaNode,
  branches: readonly SchemaNode[],
  discriminator: string | undefined,
): BranchTest | undefined {
  if (discriminator !== undefined) {
    const values = valuesOf(branch, discriminator) ?? [];
    return { on: (subject) => `${selfField(discriminator, subject)} in ${showJson(values)}`, cost: 13 + values.length };
  }
  const required = requiredFields(branch);
  if (!branches.every((other) => other === branch || required.some((name) => refuses(other, name)))) return undefined;
  return {
    on: (subject) => required.map((name) => `has(${selfField(name, subject)})`).join(" && "),
    cost: 1 + required.length,
  };
}

function guarded(rule: NodeRule, test: BranchTest | undefined): NodeRule {
  if (test && isImmutable(rule)) return immutableWhile(rule, test.on);
  if (test)
    return rewritten(rule, (value) => ({ ...value, rule: `!(${test.on("self")}) || (${value.rule})` }), test.cost);
  // An immutable field that has been set must stay, whichever member the object is.
  if (isStaysSetRule(rule.value)) return rule;
  const fix = "Give the members a field with a literal value of its own, or put the rule on the union.";
  throw new UnionConflict("a rule holds for one member only, and no field identifies that member", fix);
}

/** Rewrites a field's rule so that it runs on the field's parent. */
function movedToParent(name: string, own: NodeRule): NodeRule {
  const field = selfField(name);
  const rebase = (source: string): string =>
    replaceVariables(source, (variable) => {
      if (variable === "oldSelf")
        throw new UnionConflict(`only some members have a transition rule on ${name}`, "Put it on all of them.");
      return field;
    });
  const move = (value: ValidationRule): ValidationRule => {
    const rule = `!has(${field}) || (${rebase(value.rule)})`;
    const fieldPath = (/^\w+$/.test(name) ? `.${name}` : `['${name}']`) + (value.fieldPath ?? "");
    const messageExpression =
      value.messageExpression === undefined ? {} : { messageExpression: rebase(value.messageExpression) };
    return { ...value, rule, fieldPath, ...messageExpression };
  };
  // The test costs 2, and each use of the field 1 more than before.
  const uses = variablesIn(own.value.rule).length;
  return rewritten(own, move, 2 + uses);
}

/**
 * Takes out of each branch the rules that not all branches have, and gives them as rules for the joined object.
 * That includes the rules on a field that several branches share.
 */
export function separateRules(
  branches: Nodes,
  discriminator: string | undefined,
): { branches: Nodes; rules: NodeRule[] } {
  const split = (node: SchemaNode, peers: readonly SchemaNode[]): [SchemaNode, NodeRule[]] => {
    const common = isNonEmpty(peers) ? commonTo(peers, ({ rules }) => rules) : [];
    const own = node.rules.filter(({ value }) => !common.some((each) => sameJson(each.value, value)));
    return [own.length > 0 ? { ...node, rules: common } : node, own];
  };
  const rules: NodeRule[] = [];
  const strip = (branch: SchemaNode): SchemaNode => {
    const [rest, own] = split(branch, branches);
    const properties = [...(branch.properties ?? [])].map(([name, property]) => {
      const [schema, fieldRules] = split(
        property.schema,
        branches.flatMap((each) => fieldOf(each, name) ?? []),
      );
      own.push(...fieldRules.map((rule) => movedToParent(name, rule)));
      return [name, { ...property, schema }] as const;
    });
    rules.push(...own.map((rule) => guarded(rule, branchTest(branch, branches, discriminator))));
    return { ...rest, properties: new Map(properties) };
  };
  const [first, ...others] = branches;
  return { branches: [strip(first), ...others.map(strip)], rules };
}
