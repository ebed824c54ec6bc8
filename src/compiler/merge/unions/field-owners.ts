// In a discriminated union each field lists the members that have it. If each member listed the fields that it refuses,
// the schema would grow with members times fields.
import { canonicalText } from "../../../core/json.js";
import { groupBy } from "../../../core/order.js";
import type { Schema } from "../../../schema/crd.js";
import { PRESERVE, valueOf } from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";
import { fieldOf, refuses, valuesOf } from "./discriminants.js";
import { allOf, withoutField } from "./member-constraints.js";

function takes(branch: SchemaNode, name: string): boolean {
  return fieldOf(branch, name) !== undefined || (valueOf(branch, PRESERVE) === true && !refuses(branch, name));
}

/**
 * One condition for each group of fields with the same owners: the fields are absent, or the discriminator names an
 * owner.
 */
export function ownerConditions(discriminator: string, branches: readonly SchemaNode[], joined: SchemaNode): Schema[] {
  const fields = [...(joined.properties?.keys() ?? [])].flatMap((name) => {
    const owners = branches.filter((branch) => takes(branch, name));
    const values = owners.flatMap((owner) => valuesOf(owner, discriminator) ?? []);
    return owners.length < branches.length ? [{ name, values }] : [];
  });
  return [...groupBy(fields, ({ values }) => canonicalText(values)).values()].map((group) => ({
    // The server reports the errors of the choice that got furthest. Two `not` keep it from blaming the discriminator.
    anyOf: [
      allOf(group.map(({ name }) => withoutField(name, joined))),
      { not: { not: { properties: { [discriminator]: { enum: group[0].values } } } } },
    ],
  }));
}
