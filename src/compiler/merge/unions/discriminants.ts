// What tells the branches of a union of objects apart.
import { type JsonValue, sameJson } from "../../../core/json.js";
import { enumOf, typeOf, valueOf } from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";
import { meaningOf } from "../schema/to-schema.js";

export function fieldOf(branch: SchemaNode, name: string): SchemaNode | undefined {
  return branch.properties?.get(name)?.schema;
}

export function refuses(branch: SchemaNode, name: string): boolean {
  return branch.absent?.includes(name) === true;
}

export function requiredFields(branch: SchemaNode): string[] {
  return [...(branch.properties ?? [])].filter(([, { required }]) => required.value).map(([name]) => name);
}

export function valuesOf(branch: SchemaNode, name: string): readonly JsonValue[] | undefined {
  const field = fieldOf(branch, name);
  const values = field && enumOf(field);
  return values && valueOf(field, "nullable") ? [...values, null] : values;
}

function areDisjoint(a: readonly JsonValue[] | undefined, b: readonly JsonValue[] | undefined): boolean {
  return a !== undefined && b !== undefined && !a.some((value) => b.some((other) => sameJson(value, other)));
}

/** Whether a required field of `branch` shows that its values are never values of `other`. */
export function rulesOut(branch: SchemaNode, other: SchemaNode): boolean {
  return requiredFields(branch).some(
    (name) => refuses(other, name) || areDisjoint(valuesOf(branch, name), valuesOf(other, name)),
  );
}

/** Finds a field that every branch requires, and whose value alone picks the branch. */
export function discriminatorOf(branches: readonly SchemaNode[]): string | undefined {
  const picks = (name: string): boolean =>
    branches.every(
      (branch, index) =>
        requiredFields(branch).includes(name) &&
        valuesOf(branch, name)?.includes(null) === false &&
        branches.slice(index + 1).every((other) => areDisjoint(valuesOf(branch, name), valuesOf(other, name))),
    );
  return branches.slice(0, 1).flatMap(requiredFields).find(picks);
}

/** To TypeScript a field is a discriminant if the branches differ in it, and in one it is a literal, a boolean or never. */
export function isDiscriminant(name: string, branches: readonly SchemaNode[]): boolean {
  const fields = branches.flatMap((branch) => fieldOf(branch, name) ?? []);
  const isRefused = branches.some((branch) => refuses(branch, name));
  const hasLiteral = fields.some((field) => enumOf(field) !== undefined || typeOf(field) === "boolean");
  return isRefused ? fields.length > 0 : hasLiteral && new Set(fields.map(meaningOf)).size > 1;
}
