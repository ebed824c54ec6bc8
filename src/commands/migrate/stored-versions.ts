// Makes sure that the server stores in the storage version all through a migration, and then records that it is done.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { DiagnosticError } from "../../core/diagnostic.js";
import { sameJson } from "../../core/json.js";
import { unlessMissing } from "../../runtime/cluster/cluster-error.js";
import { type Cluster, ClusterError } from "../../runtime/index.js";
import { APPLY_LIMITS } from "../apply/limits.js";
import { apiVersionOf } from "../apply/list-objects.js";
import { crdPath, type LiveCrd, readCrd } from "../apply/live-crd.js";
import { MIGRATE_LIMITS } from "./limits.js";
import type { MigrationPlan } from "./plan.js";

interface Discovery {
  readonly resources?: readonly { readonly name: string; readonly storageVersionHash?: string }[];
}

/** How discovery names a storage version. The method is not promised, so a hash that matches no version is accepted. */
function storageVersionHash(plan: MigrationPlan, version: string): string {
  const hash = createHash("sha256").update(`${apiVersionOf(plan.crd, version)}/${plan.crd.spec.names.kind}`);
  return hash.digest().subarray(0, 8).toString("base64");
}

/**
 * The server takes up a changed CRD a moment after it is written. Until then a rewrite would store the old version
 * again. `deadline` is a time as `Date.now` gives it.
 */
export async function waitForStorageVersion(cluster: Cluster, plan: MigrationPlan, deadline: number): Promise<void> {
  const oldHashes = plan.oldVersions.map((version) => storageVersionHash(plan, version));
  const path = `/apis/${apiVersionOf(plan.crd, plan.via)}`;
  for (;;) {
    const discovery = (await unlessMissing(cluster.request({ method: "GET", path })))?.body as Discovery | undefined;
    const resource = discovery?.resources?.find(({ name }) => name === plan.crd.spec.names.plural);
    if (resource && !oldHashes.includes(resource.storageVersionHash ?? "")) return;
    if (Date.now() >= deadline) {
      const message = `${cluster.server} does not yet store ${plan.crd.metadata.name} in ${plan.storageVersion}.`;
      throw new ClusterError("timeout", message);
    }
    await sleep(APPLY_LIMITS.pollMilliseconds);
  }
}

/** Each API server holds a lease. Without the right to list those, there may be several. */
async function isOnlyServer(cluster: Cluster): Promise<boolean> {
  const path = "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases";
  const query = { labelSelector: "apiserver.kubernetes.io/identity=kube-apiserver" };
  try {
    const { body } = await cluster.request({ method: "GET", path, query });
    return (body as { readonly items?: readonly unknown[] } | null)?.items?.length === 1;
  } catch (error) {
    if (error instanceof ClusterError) return false;
    throw error;
  }
}

/** Discovery shows the state of one API server only. Another that lags would store the old version again, unnoticed. */
export async function waitForOtherServers(cluster: Cluster): Promise<void> {
  if (!(await isOnlyServer(cluster))) await sleep(MIGRATE_LIMITS.otherServersSeconds * 1000);
}

/** One change that leaves the versions alone, such as a new CA bundle, is harmless. Two may be a move and its undoing. */
function hasSameVersions(before: LiveCrd, after: LiveCrd): boolean {
  const changes = (after.metadata.generation ?? 0) - (before.metadata.generation ?? 0);
  return (
    before.metadata.uid === after.metadata.uid && changes <= 1 && sameJson(before.spec.versions, after.spec.versions)
  );
}

/** Leaves only the storage version in `status.storedVersions`, unless the CRD's versions may have changed. */
export async function trimStoredVersions(cluster: Cluster, plan: MigrationPlan, dryRun: boolean): Promise<void> {
  const { name } = plan.crd.metadata;
  for (let tries = 1; ; tries++) {
    const live = await unlessMissing(readCrd(cluster, name));
    if (!live || !hasSameVersions(plan.crd, live)) {
      const message = `${name} was changed during the migration, so its storage version may have moved.`;
      throw new DiagnosticError("migration-incomplete", { message });
    }
    try {
      const { resourceVersion } = live.metadata;
      await cluster.request({
        method: "PATCH",
        path: `${crdPath(name)}/status`,
        query: { dryRun: dryRun ? "All" : undefined },
        contentType: "application/merge-patch+json",
        body: { metadata: { resourceVersion }, status: { storedVersions: [plan.storageVersion] } },
      });
      return;
    } catch (error) {
      if (!(error instanceof ClusterError) || error.code !== "stale" || tries === MIGRATE_LIMITS.tries) throw error;
    }
  }
}
