// What a live CRD says about the migration of its objects.
import { DiagnosticError } from "../../core/diagnostic.js";
import { sameJson } from "../../core/json.js";
import { type PathOptions, resourcePath } from "../../runtime/cluster/resource-path.js";
import type { CrdVersion } from "../../schema/crd.js";
import { compareVersionPriority } from "../../schema/version-order.js";
import type { LiveCrd } from "../apply/live-crd.js";

export interface MigrationPlan {
  readonly crd: LiveCrd;
  readonly hasWebhook: boolean;
  readonly storageVersion: string;
  /** The versions in `status.storedVersions`, other than the storage version. */
  readonly oldVersions: readonly string[];
  /** Objects are read and patched through this one. */
  readonly via: string;
  readonly servedVersions: readonly string[];
  /** The old versions that can still be read, and may have fields that the rewrite would prune. */
  readonly lossyVersions: readonly string[];
}

export interface ObjectName {
  readonly namespace?: string;
  readonly name: string;
}

export function planMigration(crd: LiveCrd): MigrationPlan {
  const { versions, conversion } = crd.spec;
  const hasWebhook = conversion?.strategy === "Webhook";
  const storage = versions.find((version) => version.storage);
  const served = versions.filter((version) => version.served);
  const servedVersions = served.map(({ name }) => name).sort(compareVersionPriority);
  // Without a webhook, a write through any other version would prune the fields that it lacks.
  const via = storage?.served ? storage.name : servedVersions.find(() => hasWebhook);
  if (!storage || via === undefined) {
    throw new DiagnosticError("migration-incomplete", {
      message: `The storage version of ${crd.metadata.name} is not served, so its objects cannot be rewritten.`,
      fix: "Serve the storage version, and run the command again.",
    });
  }
  const oldVersions = (crd.status?.storedVersions ?? []).filter((name) => name !== storage.name);
  const isLossy = ({ name, schema }: CrdVersion): boolean =>
    !hasWebhook && oldVersions.includes(name) && !sameJson(schema, storage.schema);
  const lossyVersions = served.filter(isLossy).map(({ name }) => name);
  return { crd, hasWebhook, storageVersion: storage.name, oldVersions, via, servedVersions, lossyVersions };
}

export function apiVersionOf({ crd }: MigrationPlan, version: string): string {
  return `${crd.spec.group}/${version}`;
}

/** The path of one object, or else of the list across all namespaces. */
export function pathOf(plan: MigrationPlan, version: string, object: PathOptions = {}): string {
  return resourcePath(`/apis/${apiVersionOf(plan, version)}`, plan.crd.spec.names.plural, object);
}
