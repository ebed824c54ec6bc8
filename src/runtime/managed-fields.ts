// Reads from metadata.managedFields which manager owns which field.
import { showPath } from "../core/path.js";
import type { KubeObject } from "./kube-object.js";

/** A key is `f:` and a field's name; `k:`, `v:` or `i:` and what picks a list's item; or `.` for the parent itself. */
export interface FieldSet {
  readonly [step: string]: FieldSet | undefined;
}

export interface ManagedFieldsEntry {
  readonly manager: string;
  readonly operation: "Apply" | "Update";
  readonly apiVersion?: string;
  readonly subresource?: string;
  readonly fieldsV1?: FieldSet;
}

export interface Applier {
  readonly fieldManager: string;
  readonly subresource?: string;
}

export function entriesOf({ metadata }: { readonly metadata?: unknown }): readonly ManagedFieldsEntry[] {
  return (metadata as { managedFields?: ManagedFieldsEntry[] } | undefined)?.managedFields ?? [];
}

export function isAppliedBy(entry: ManagedFieldsEntry, { fieldManager, subresource }: Applier): boolean {
  return entry.manager === fieldManager && entry.operation === "Apply" && entry.subresource === subresource;
}

export function hasField({ fieldsV1 }: ManagedFieldsEntry, keys: readonly string[]): boolean {
  return keys.reduce((fields, key) => fields?.[`f:${key}`], fieldsV1) !== undefined;
}

function appliedFields(object: KubeObject, applier: Applier): FieldSet {
  return entriesOf(object).find((entry) => isAppliedBy(entry, applier))?.fieldsV1 ?? {};
}

/** The keys that lead to each leaf which `before` has and `after` lacks. */
function missingLeaves(before: FieldSet, after: FieldSet | undefined, keys: readonly string[]): (readonly string[])[] {
  const children = Object.entries(before).filter(([key]) => key !== ".");
  if (children.length === 0) return after ? [] : [keys];
  return children.flatMap(([key, within = {}]) => missingLeaves(within, after?.[key], [...keys, key]));
}

/** A field set picks a list's item by its key or value, which no `FieldPath` can: `spec.ports[{"name":"http"}].port`. */
function showFieldSetKey(key: string, index: number): string {
  const name = key.slice("f:".length);
  const shown = key.startsWith("f:") ? showPath([name]) : `[${name}]`;
  return index === 0 || shown.startsWith("[") ? shown : `.${shown}`;
}

/** The fields that a manager owned before, and no longer does. */
export function releasedPaths(before: KubeObject, after: KubeObject, applier: Applier): string[] {
  const released = missingLeaves(appliedFields(before, applier), appliedFields(after, applier), []);
  return released.map((keys) => keys.map(showFieldSetKey).join(""));
}

/** The managers that have set the field which these keys lead to. */
export function managersOf(object: KubeObject, keys: readonly string[]): string[] {
  const entries = entriesOf(object).filter((entry) => hasField(entry, keys));
  return [...new Set(entries.map(({ manager }) => manager))];
}
