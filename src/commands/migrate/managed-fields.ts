// On each write the server converts the object to the version of every entry in its managedFields. If that version is
// gone, a server-side apply fails, and any other write clears all of the entries.
import { apiVersionOf, type ManagedFieldsEntry } from "../apply/list-objects.js";
import type { MigrationPlan } from "./plan.js";

/** Returns the entries of served versions, or nothing if there are no others. */
export function withoutUnservedEntries(
  { crd, servedVersions, via }: MigrationPlan,
  entries: readonly ManagedFieldsEntry[] = [],
): readonly ManagedFieldsEntry[] | undefined {
  const served = servedVersions.map((version) => apiVersionOf(crd, version));
  const kept = entries.filter(({ apiVersion = "" }) => served.includes(apiVersion));
  if (kept.length === entries.length) return undefined;
  if (kept.length > 0) return kept;
  // With no entry at all, the next apply would give every field to "before-first-apply", and then conflict with it.
  const fieldsV1 = { "f:metadata": { "f:name": {} } };
  const apiVersion = apiVersionOf(crd, via);
  return [{ manager: "crdgen-migrate", operation: "Update", apiVersion, fieldsType: "FieldsV1", fieldsV1 }];
}

/** Whether the server needs the webhook in order to keep these entries through a write. */
export function needWebhook(
  { crd, hasWebhook, via }: MigrationPlan,
  entries: readonly ManagedFieldsEntry[] = [],
): boolean {
  return hasWebhook && entries.some(({ apiVersion }) => apiVersion !== apiVersionOf(crd, via));
}
