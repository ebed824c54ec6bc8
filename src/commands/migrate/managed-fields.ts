// On each write the server converts the object to the version of every entry in its managedFields. If that version is
// gone, a server-side apply fails, and any other write clears all of the entries.
import { apiVersionOf, type MigrationPlan } from "./plan.js";

export interface ManagedFieldsEntry {
  readonly apiVersion?: string;
  readonly [key: string]: unknown;
}

/** Gives the entries of served versions, or nothing if there are no others. */
export function withoutUnservedEntries(
  plan: MigrationPlan,
  entries: readonly ManagedFieldsEntry[] = [],
): readonly ManagedFieldsEntry[] | undefined {
  const served = plan.servedVersions.map((version) => apiVersionOf(plan, version));
  const kept = entries.filter(({ apiVersion = "" }) => served.includes(apiVersion));
  if (kept.length === entries.length) return undefined;
  if (kept.length > 0) return kept;
  // With no entry at all, the next apply would give every field to "before-first-apply", and then conflict with it.
  const fieldsV1 = { "f:metadata": { "f:name": {} } };
  const apiVersion = apiVersionOf(plan, plan.via);
  return [{ manager: "crdgen-migrate", operation: "Update", apiVersion, fieldsType: "FieldsV1", fieldsV1 }];
}

/** Whether the server needs the webhook in order to keep these entries through a write. */
export function needWebhook(plan: MigrationPlan, entries: readonly ManagedFieldsEntry[] = []): boolean {
  return plan.hasWebhook && entries.some(({ apiVersion }) => apiVersion !== apiVersionOf(plan, plan.via));
}
