// A rule cannot stand inside anyOf, so one branch's rule moves to the joined object, behind a test for that branch.
import { sameJson, showJson } from "../../../core/json.js";
import type { Located } from "../../../core/location.js";
import { celFieldName } from "../../../schema/cel-names.js";
import type { ValidationRule } from "../../../schema/crd.js";
import type { SchemaNode } from "../../model/resolved.js";
import { UnionConflict } from "./conflict.js";
import { fieldOf, refuses, requiredFields, valuesOf } from "./discriminants.js";
import { commonTo, isNonEmpty, type Nodes } from "./join.js";

type Rule = Located<ValidationRule>;

const STRING_OR_SELF = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<![\w.])(?:self|oldSelf)\b/g;

function selfField(name: string): string {
  const escaped = celFieldName(name);
  if (escaped === undefined)
    throw new UnionConflict(`a member's rule needs "${name}", a name that rules cannot refer to`);
  return `self.${escaped}`;
}

function branchTest(branch: SchemaNode, branches: readonly SchemaNode[], discriminator: string | undefined): string {
  if (discriminator !== undefined) return `${selfField(discriminator)} in ${showJson(valuesOf(branch, discriminator))}`;
  const required = requiredFields(branch);
  if (branches.every((other) => other === branch || required.some((name) => refuses(other, name)))) {
    return required.map((name) => `has(${selfField(name)})`).join(" && ");
  }
  const fix = "Give the members a field with a literal value of its own, or put the rule on the union.";
  throw new UnionConflict("a rule holds for one member only, and nothing tells when that member is meant", fix);
}

/** Rewrites a field's rule so that it can stand on the field's parent. */
function movedToParent(name: string, { value, at }: Rule): Rule {
  const field = selfField(name);
  const rebase = (source: string): string =>
    source.replace(STRING_OR_SELF, (token) => {
      if (token === "oldSelf")
        throw new UnionConflict(`only some members have a transition rule on ${name}`, "Put it on all of them.");
      return token === "self" ? field : token;
    });
  const rule = `!has(${field}) || (${rebase(value.rule)})`;
  const fieldPath = (/^\w+$/.test(name) ? `.${name}` : `['${name}']`) + (value.fieldPath ?? "");
  const messageExpression =
    value.messageExpression === undefined ? {} : { messageExpression: rebase(value.messageExpression) };
  return { value: { ...value, rule, fieldPath, ...messageExpression }, at };
}

/**
 * Takes out of each branch the rules that not all branches have, and gives them as rules for the joined object.
 * That includes the rules on a field that several branches share.
 */
export function separateRules(branches: Nodes, discriminator: string | undefined): { branches: Nodes; rules: Rule[] } {
  const split = (node: SchemaNode, peers: readonly SchemaNode[]): [SchemaNode, Rule[]] => {
    const common = isNonEmpty(peers) ? commonTo(peers, ({ rules }) => rules) : [];
    const own = node.rules.filter(({ value }) => !common.some((each) => sameJson(each.value, value)));
    return [own.length > 0 ? { ...node, rules: common } : node, own];
  };
  const rules: Rule[] = [];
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
    for (const { value, at } of own) {
      rules.push({
        value: { ...value, rule: `!(${branchTest(branch, branches, discriminator)}) || (${value.rule})` },
        at,
      });
    }
    return { ...rest, properties: new Map(properties) };
  };
  const [first, ...others] = branches;
  return { branches: [strip(first), ...others.map(strip)], rules };
}
