import { showSkewPath } from "../../analysis/skew/find-skew.js";
import { DiagnosticError, type DiagnosticReporter } from "../../core/diagnostic.js";
import { sortedBy } from "../../core/order.js";
import type { Cluster } from "../../runtime/index.js";
import { RUNTIME_LIMITS } from "../../runtime/limits.js";
import { MIGRATE_LIMITS } from "./limits.js";
import { type ListedObject, listObjects } from "./list-objects.js";
import type { MigratedCrd, MigrateOptions, UnmigratedObject } from "./options.js";
import type { MigrationPlan, ObjectName } from "./plan.js";
import { rewriteObject, type RewriteResult, type Rewriting } from "./rewrite-object.js";
import { trimStoredVersions, waitForStorageVersion } from "./stored-versions.js";

const showName = ({ namespace, name }: ObjectName): string => (namespace === undefined ? name : `${namespace}/${name}`);

function showFailures(failures: readonly UnmigratedObject[]): string {
  const shown = sortedBy(failures, showName).slice(0, MIGRATE_LIMITS.objectsShown);
  const hidden = failures.length - shown.length;
  const lines = shown.map((failure) => `${showName(failure)}: ${failure.message}`);
  return [...lines, ...(hidden > 0 ? [`and ${hidden} more, which --format json lists`] : [])].join("\n");
}

/** Objects cannot be read in a version that is not served, so it is unknown which of them have its fields. */
function refuseUnseenLoss({ crd, prunedFields, servedVersions, storageVersion }: MigrationPlan): void {
  const unseen = prunedFields.filter(({ version }) => !servedVersions.includes(version));
  if (unseen.length === 0) return;
  throw new DiagnosticError("migration-loses-data", {
    message: `Objects of ${crd.metadata.name} may have fields that ${storageVersion} prunes, from a version that is not served.`,
    detail: unseen.map((field) => `${field.version}: ${showSkewPath(field)}`).join("\n"),
    fix: "Serve that version again, to find those objects. To drop these fields for good, add --allow migration-loses-data.",
  });
}

/** The migration of one CRD. Its `result` holds at any point, since the cluster may fail halfway. */
export class CrdMigration {
  private objects = 0;
  private done = 0;
  private rewritten = 0;
  private managedFieldsDropped = 0;
  private outagesInARow = 0;
  private isComplete = false;
  private readonly failed: UnmigratedObject[] = [];
  private readonly lossy: UnmigratedObject[] = [];

  constructor(
    private readonly cluster: Cluster,
    private readonly plan: MigrationPlan,
    private readonly options: Omit<MigrateOptions, "names">,
  ) {}

  get result(): MigratedCrd {
    const { objects, rewritten, managedFieldsDropped, isComplete, plan } = this;
    const removedVersions = isComplete ? plan.oldVersions : [];
    const hasChanged = rewritten > 0 || removedVersions.length > 0;
    return {
      name: plan.crd.metadata.name,
      outcome: !isComplete ? "incomplete" : hasChanged ? "migrated" : "unchanged",
      storageVersion: plan.storageVersion,
      objects,
      rewritten,
      managedFieldsDropped,
      failed: sortedBy([...this.failed, ...this.lossy], showName),
      removedVersions,
    };
  }

  /** Reports the objects that fail. Throws whatever else keeps the migration from its end. */
  async run(report: DiagnosticReporter): Promise<void> {
    const { cluster, plan, options } = this;
    const { dryRun = false, timeoutSeconds = RUNTIME_LIMITS.timeoutSeconds, signal } = options;
    const { name } = plan.crd.metadata;
    const allowsLoss = options.allow?.includes("migration-loses-data") ?? false;
    await waitForStorageVersion(cluster, plan, Date.now() + timeoutSeconds * 1000);
    const { objects, cutShortBy } = await listObjects(cluster, plan, signal);
    this.objects = objects.length;
    if (objects.length > 0 && !allowsLoss) refuseUnseenLoss(plan);
    const pending = objects.filter((object) => plan.oldVersions.length > 0 || object.hasUnservedEntries);
    try {
      await this.rewriteAll({ cluster, plan, dryRun, allowsLoss }, pending);
    } finally {
      this.reportFailures(report);
    }

    const stop = (message: string): DiagnosticError => new DiagnosticError("migration-incomplete", { message });
    if (cutShortBy) throw stop(`Not all objects of ${name} can be listed: ${cutShortBy.message}`);
    const untried = pending.length - this.done;
    if (signal?.aborted) throw stop(`The migration of ${name} was interrupted.`);
    if (untried > 0) throw stop(`The migration of ${name} stopped after repeated failures, with ${untried} untried.`);
    if (this.failed.length + this.lossy.length > 0) return;
    if (plan.oldVersions.length > 0) await trimStoredVersions(cluster, plan, dryRun);
    this.isComplete = true;
  }

  private async rewriteAll(rewriting: Rewriting, objects: readonly ListedObject[]): Promise<void> {
    const { signal, onProgress } = this.options;
    const queue = objects.values();
    const errors: unknown[] = [];
    const work = async (): Promise<void> => {
      for (const object of queue) {
        if (errors.length > 0 || signal?.aborted || this.outagesInARow >= MIGRATE_LIMITS.outagesInARow) return;
        this.record(object, await rewriteObject(rewriting, object));
        onProgress?.(this.done, objects.length, this.plan.crd.metadata.name);
      }
    };
    // Every request under way is waited for, so that the counts are final.
    const workers = Array.from({ length: MIGRATE_LIMITS.concurrency }, () =>
      work().catch((error) => errors.push(error)),
    );
    await Promise.all(workers);
    if (errors.length > 0) throw errors[0];
  }

  private record({ namespace, name }: ObjectName, result: RewriteResult): void {
    this.done++;
    this.outagesInARow = result.state === "outage" ? this.outagesInARow + 1 : 0;
    if (result.state === "rewritten") {
      this.rewritten++;
      if (result.droppedEntries) this.managedFieldsDropped++;
    } else if ("message" in result) {
      const failure = { ...(namespace !== undefined && { namespace }), name, message: result.message };
      (result.state === "lossy" ? this.lossy : this.failed).push(failure);
    }
  }

  private reportFailures(report: DiagnosticReporter): void {
    const { failed, lossy, objects, plan } = this;
    const share = (failures: readonly unknown[]): string =>
      `${failures.length} of the ${objects} objects of ${plan.crd.metadata.name}`;
    if (failed.length > 0) {
      const message = `${share(failed)} cannot be rewritten in ${plan.storageVersion}.`;
      report("object-not-migrated", { message, detail: showFailures(failed) });
    }
    if (lossy.length > 0) {
      const message = `${share(lossy)} would lose fields in ${plan.storageVersion}, since there is no conversion webhook.`;
      report("migration-loses-data", { message, detail: showFailures(lossy) });
    }
  }
}
