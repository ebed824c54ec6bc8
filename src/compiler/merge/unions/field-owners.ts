// In a discriminated union each member lists the fields that it refuses, so the schema grows with members times fields.
// A large union says the same the other way round: each field lists the members that have it.
import { SERVER_LIMITS } from "../../../apiserver/limits.js";
import { canonicalText } from "../../../core/json.js";
import { groupBy } from "../../../core/order.js";
import type { Schema } from "../../../schema/crd.js";
import { PRESERVE, valueOf } from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";
import { fieldOf, refuses, valuesOf } from "./discriminants.js";
import { allOf, withoutField } from "./member-constraints.js";

const BYTES_AROUND_NAME = '"":{"not":{}},'.length;

function takes(branch: SchemaNode, name: string): boolean {
  return fieldOf(branch, name) !== undefined || (valueOf(branch, PRESERVE) === true && !refuses(branch, name));
}

/** Whether the members' lists alone would make the CRD too big for client-side apply. */
export function isTooLargeToListRefusals(branches: readonly SchemaNode[], joined: SchemaNode): boolean {
  let bytes = 0;
  for (const name of joined.properties?.keys() ?? [])
    bytes += branches.filter((branch) => !takes(branch, name)).length * (name.length + BYTES_AROUND_NAME);
  return bytes > SERVER_LIMITS.annotationBytes;
}

/** For the fields that the same members have: they are absent, or the discriminator names one of those members. */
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
