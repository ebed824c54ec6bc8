// Who set which field, from metadata.managedFields.
import { propertyPath } from "../core/field-path.js";
import type { KubeObject } from "./kube-object.js";

/** A key is `f:` and a field's name; `k:`, `v:` or `i:` and what picks a list's item; or `.` for the parent itself. */
interface FieldSet {
  readonly [step: string]: FieldSet | undefined;
}

interface ManagedFieldsEntry {
  readonly manager: string;
  readonly operation: "Apply" | "Update";
  readonly subresource?: string;
  readonly fieldsV1?: FieldSet;
}

export interface Applier {
  readonly fieldManager: string;
  readonly subresource?: string;
}

function entriesOf({ metadata }: KubeObject): readonly ManagedFieldsEntry[] {
  return (metadata as { managedFields?: ManagedFieldsEntry[] } | undefined)?.managedFields ?? [];
}

function appliedFields(object: KubeObject, { fieldManager, subresource }: Applier): FieldSet {
  const isOurs = (entry: ManagedFieldsEntry): boolean =>
    entry.manager === fieldManager && entry.operation === "Apply" && entry.subresource === subresource;
  return entriesOf(object).find(isOurs)?.fieldsV1 ?? {};
}

function missingPaths(before: FieldSet, after: FieldSet | undefined, parent: string): string[] {
  const steps = Object.entries(before).filter(([step]) => step !== ".");
  if (steps.length === 0) return after ? [] : [parent];
  return steps.flatMap(([step, within = {}]) => {
    const name = step.slice("f:".length);
    const path = step.startsWith("f:") ? propertyPath(parent, name) : `${parent}[${name}]`;
    return missingPaths(within, after?.[step], path);
  });
}

/** The fields that a manager had applied, and has no longer. */
export function releasedPaths(before: KubeObject, after: KubeObject, applier: Applier): string[] {
  return missingPaths(appliedFields(before, applier), appliedFields(after, applier), "");
}

/** The managers that have set the field which these keys lead to. */
export function managersOf(object: KubeObject, keys: readonly string[]): string[] {
  const hasField = ({ fieldsV1 }: ManagedFieldsEntry): boolean =>
    keys.reduce((fields, key) => fields?.[`f:${key}`], fieldsV1) !== undefined;
  const entries = entriesOf(object).filter(hasField);
  return [...new Set(entries.map(({ manager }) => manager))];
}
