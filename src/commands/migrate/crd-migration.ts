import { orAccept } from "../../analysis/diff/acceptance.js";
import { DiagnosticError, type DiagnosticReporter } from "../../core/diagnostic.js";
import { sortedBy } from "../../core/order.js";
import { showPath } from "../../core/path.js";
import type { Cluster } from "../../runtime/index.js";
import { RUNTIME_LIMITS } from "../../runtime/limits.js";
import { listObjects, type ObjectName, showName, showSome } from "../apply/list-objects.js";
import { MIGRATE_LIMITS } from "./limits.js";
import type { MigratedCrd, MigrateOptions, UnmigratedObject } from "./options.js";
import { acceptStep, type Loss, type MigrationPlan } from "./plan.js";
import { type ListedObject, rewriteObject, type RewriteResult, type Rewriting, summarize } from "./rewrite-object.js";
import { trimStoredVersions, waitForOtherServers, waitForStorageVersion } from "./stored-versions.js";

function showFailures(failures: readonly UnmigratedObject[]): string {
  const lines = sortedBy(failures, showName).map((failure) => `${showName(failure)}: ${failure.message}`);
  return showSome(lines, ", which --format json lists");
}

/** Objects cannot be read in a version that is not served, so it is unknown what they hold. */
function refuseUnseenLoss(plan: MigrationPlan): void {
  const { crd, hasWebhook, storageVersion, unseenLosses } = plan;
  if (unseenLosses.length === 0) return;
  const fields = hasWebhook ? "the webhook drops" : `${storageVersion} prunes`;
  throw new DiagnosticError("migration-loses-data", {
    message: `Objects of ${crd.metadata.name} may be stored in a version that is not served, with fields that ${fields}.`,
    detail: unseenLosses.map(({ version, path }) => `${version}: ${showPath(path) || "any field"}`).join("\n"),
    fix: orAccept(
      "Serve that version until the migration is done, so that its objects can be compared.",
      acceptStep(plan, unseenLosses),
    ),
  });
}

/** Objects can be read in the version that they are stored in, even while their conversion fails. */
function versionsToList({ via, hasWebhook, oldVersions, servedVersions }: MigrationPlan): string[] {
  return [via, ...oldVersions.filter((version) => hasWebhook && servedVersions.includes(version))];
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
  private readonly losses: Loss[] = [];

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

  /** Reports the objects that fail. Throws any other error that stops the migration. */
  async run(report: DiagnosticReporter): Promise<void> {
    const { cluster, plan, options } = this;
    const { dryRun = false, timeoutSeconds = RUNTIME_LIMITS.timeoutSeconds, signal } = options;
    const { name } = plan.crd.metadata;
    await waitForStorageVersion(cluster, plan, Date.now() + timeoutSeconds * 1000);
    if (plan.oldVersions.length > 0 && !dryRun) await waitForOtherServers(cluster);
    const { objects, cutShortBy } = await listObjects(cluster, {
      crd: plan.crd,
      versions: versionsToList(plan),
      summarize: (object) => summarize(plan, object),
      signal,
    });
    this.objects = objects.length;
    const pending = objects.filter((object) => plan.oldVersions.length > 0 || object.hasUnservedEntries);
    if (pending.length > 0) refuseUnseenLoss(plan);
    try {
      await this.rewriteAll({ cluster, plan, dryRun }, pending);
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
    }
    const object = { ...(namespace !== undefined && { namespace }), name };
    if ("message" in result) this.failed.push({ ...object, message: result.message });
    if (result.state === "lossy") this.recordLosses(object, result.losses);
  }

  private recordLosses(object: ObjectName, losses: readonly Loss[]): void {
    const paths = new Set(losses.map(({ path }) => showPath(path)));
    this.lossy.push({ ...object, message: `It would lose ${[...paths].join(", ")}.` });
    for (const loss of losses) this.losses.push(loss);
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
      const message = `${share(lossy)} would lose or change values if they were rewritten in ${plan.storageVersion}.`;
      const cure = plan.hasWebhook ? "Make the conversion webhook keep these fields" : "Add a conversion webhook";
      const fix = orAccept(`${cure}.`, acceptStep(plan, this.losses));
      report("migration-loses-data", { message, detail: showFailures(lossy), fix });
    }
  }
}
