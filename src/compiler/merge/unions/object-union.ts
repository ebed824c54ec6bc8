// A union of object types as one structural object that accepts the object literals that tsc accepts.
//
// tsc asks two things of a literal. It must be assignable to some branch. And each of its fields must be known
// to some branch that its discriminants have not ruled out: for a discriminated union that is the branch itself.
import type { Location } from "../../../core/location.js";
import type { Schema } from "../../../schema/crd.js";
import { isImmutable } from "../../markers/effects/generated-rules.js";
import { valueOf, withoutKeywords } from "../../model/node.js";
import type { ResolvedProperty, SchemaNode } from "../../model/resolved.js";
import { separateRules } from "./branch-rules.js";
import {
  discriminatorOf,
  fieldOf,
  isDiscriminant,
  refuses,
  requiredFields,
  rulesOut,
  valuesOf,
} from "./discriminants.js";
import { ownerConditions } from "./field-owners.js";
import { join, type Nodes, PROSE } from "./join.js";
import { allOf, fieldConstraints, isEmpty, memberConstraints, withoutField } from "./member-constraints.js";

function anyOf(choices: readonly Schema[]): Schema {
  if (choices.some(isEmpty)) return {};
  return choices.length === 1 ? allOf(choices) : { anyOf: choices };
}

/** What a value of `branch` must meet to have a field of another branch as well. */
function foreignField(
  name: string,
  branch: SchemaNode,
  branches: Nodes,
  joined: SchemaNode,
  discriminants: readonly string[],
): Schema {
  const owners = branches.filter((other) => fieldOf(other, name) && !rulesOut(branch, other));
  const conditions = owners.map((owner) => {
    const tested = discriminants.filter(
      (each) => each !== name && (fieldOf(owner, each) !== undefined || refuses(owner, each)),
    );
    return allOf([name, ...tested].map((each) => fieldConstraints(each, owner, joined)));
  });
  return anyOf([withoutField(name, joined), ...conditions]);
}

/** tsc refuses a value that has fields, but none of those of a branch whose fields are all optional. */
function weakTypeTest(branch: SchemaNode, joined: SchemaNode): Schema {
  const names = [...(branch.properties?.keys() ?? [])];
  const isWeak =
    names.length + (branch.absent?.length ?? 0) > 0 &&
    requiredFields(branch).length === 0 &&
    names.length < (joined.properties?.size ?? 0);
  return isWeak ? { anyOf: [...names.map((name) => ({ required: [name] })), { maxProperties: 0 }] } : {};
}

function anyBranch(branches: Nodes, joined: SchemaNode): Schema {
  const discriminants = [...(joined.properties?.keys() ?? [])].filter((name) => isDiscriminant(name, branches));
  const conditionOf = (branch: SchemaNode): Schema =>
    memberConstraints(branch, joined, (name) => foreignField(name, branch, branches, joined, discriminants));
  return anyOf(branches.map((branch) => allOf([conditionOf(branch), weakTypeTest(branch, joined)])));
}

/** "If the discriminator names this branch, its own fields are right." The server then reports that branch's errors. */
function branchCondition(discriminator: string, branch: SchemaNode, joined: SchemaNode): Schema {
  const { properties, ...rest } = memberConstraints({ ...branch, absent: undefined }, joined, () => ({}));
  const others = Object.entries(properties ?? {}).filter(([each]) => each !== discriminator);
  const then = others.length > 0 ? { ...rest, properties: Object.fromEntries(others) } : rest;
  const isNamed = {
    required: [discriminator],
    properties: { [discriminator]: { enum: valuesOf(branch, discriminator) } },
  };
  return anyOf([then, { not: isNamed }]);
}

/** A conditional rule does not count: the value may be removed while it is one of the mutable members. */
const isWhollyImmutable = (node: SchemaNode | undefined): boolean =>
  node?.rules.some((rule) => isImmutable(rule) && !rule.conditional) === true;

/** `isFixed` says that an object cannot change from one member to another. */
function isKeptByAll(name: string, members: Nodes, isFixed: boolean): boolean {
  const fields = members.flatMap((member) => member.properties?.get(name) ?? []);
  if (fields.length < members.length && !isFixed) return false;
  const isKept = ({ schema, required }: ResolvedProperty): boolean =>
    isWhollyImmutable(schema) || (required.value && !valueOf(schema, "nullable"));
  return fields.every(isKept);
}

export function objectUnion(members: Nodes, at: Location): SchemaNode {
  const discriminator = discriminatorOf(members);
  const { branches, rules } = separateRules(members, discriminator);
  // A branch's description does not describe the whole union.
  const joined = withoutKeywords(join(branches, []), ...PROSE);
  const conditions =
    discriminator === undefined
      ? [anyBranch(branches, joined)]
      : [
          ...branches.map((branch) => branchCondition(discriminator, branch, joined)),
          ...ownerConditions(discriminator, branches, joined),
        ];
  const constraints = conditions.filter((each) => !isEmpty(each)).map((value) => ({ value, at }));
  const isFixed = discriminator !== undefined && isWhollyImmutable(fieldOf(joined, discriminator));
  const properties = [...(joined.properties ?? [])].map(
    ([name, property]) => [name, { ...property, isKept: isKeptByAll(name, members, isFixed) }] as const,
  );
  return {
    ...joined,
    at,
    properties: new Map(properties),
    absent: undefined,
    rules: [...joined.rules, ...rules],
    constraints: [...joined.constraints, ...constraints],
  };
}
