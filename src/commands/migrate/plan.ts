// What a live CRD says about the migration of its objects.
import { findSkew, type Skew } from "../../analysis/skew/find-skew.js";
import { convertsByWebhook } from "../../apiserver/admission/storage.js";
import { DiagnosticError } from "../../core/diagnostic.js";
import { type PathOptions, resourcePath } from "../../runtime/cluster/resource-path.js";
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
  /** The fields of old versions that the storage version prunes. With a webhook there are none. */
  readonly prunedFields: readonly Skew[];
}

export interface ObjectName {
  readonly namespace?: string;
  readonly name: string;
}

export function planMigration(crd: LiveCrd): MigrationPlan {
  const { versions } = crd.spec;
  const hasWebhook = convertsByWebhook(crd);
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
  // A field that the storage version prunes is lost by the rewrite, whether or not the old version is still served.
  const asServed = versions.map((version) => ({ ...version, served: oldVersions.includes(version.name) }));
  const prunedFields = findSkew({ ...crd, spec: { ...crd.spec, versions: asServed } }).filter(
    ({ effect }) => effect === "dropped",
  );
  return { crd, hasWebhook, storageVersion: storage.name, oldVersions, via, servedVersions, prunedFields };
}

export function apiVersionOf({ crd }: MigrationPlan, version: string): string {
  return `${crd.spec.group}/${version}`;
}

/** The path of one object, or else of the list across all namespaces. */
export function pathOf(plan: MigrationPlan, version: string, object: PathOptions = {}): string {
  return resourcePath(`/apis/${apiVersionOf(plan, version)}`, plan.crd.spec.names.plural, object);
}
