// Rewrites one object. The server stores what it is sent in the storage version, and skips the write if the bytes in
// etcd would stay the same. So an empty patch migrates an object, and cannot undo anyone's change.
import { sameJson } from "../../core/json.js";
import { type Cluster, ClusterError } from "../../runtime/index.js";
import {
  apiVersionOf,
  isOutage,
  isTimeout,
  type LiveObject,
  type ManagedFieldsEntry,
  type ObjectName,
} from "../apply/list-objects.js";
import { MIGRATE_LIMITS } from "./limits.js";
import { lostPaths, savedFor, unrestoredPaths } from "./losses.js";
import { isDenial, ObjectRequests, type WholeObject } from "./object-requests.js";
import { acceptStep, asField, type Loss, type MigrationPlan } from "./plan.js";

export interface Rewriting {
  readonly cluster: Cluster;
  readonly plan: MigrationPlan;
  readonly dryRun: boolean;
}

export interface ListedObject extends ObjectName {
  readonly resourceVersion: string;
  readonly hasUnservedEntries: boolean;
}

export type RewriteResult =
  | { readonly state: "rewritten"; readonly droppedEntries: boolean }
  | { readonly state: "unchanged" | "deleted" }
  | { readonly state: "lossy"; readonly losses: readonly Loss[] }
  /** An `outage` is a failure of the server, a gateway or the webhook, which the next object is likely to meet too. */
  | { readonly state: "refused" | "outage"; readonly message: string };

/** The entries are replaced as a whole, so the patch holds only for the revision that they were read from. */
interface EntriesPatch {
  readonly metadata: Pick<LiveObject["metadata"], "resourceVersion" | "managedFields">;
}

/**
 * On each write the server converts the object to the version of every entry in its managedFields. If that version is
 * gone, a server-side apply fails, and any other write clears all of the entries. Returns the entries of served
 * versions, or nothing if there are no others.
 */
function withoutUnservedEntries(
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
function needWebhook({ crd, hasWebhook, via }: MigrationPlan, entries: readonly ManagedFieldsEntry[] = []): boolean {
  return hasWebhook && entries.some(({ apiVersion }) => apiVersion !== apiVersionOf(crd, via));
}

export function summarize(plan: MigrationPlan, { metadata }: LiveObject): ListedObject {
  const { namespace, name, resourceVersion, managedFields } = metadata;
  const hasUnservedEntries = withoutUnservedEntries(plan, managedFields) !== undefined;
  return { namespace, name, resourceVersion, hasUnservedEntries };
}

class ObjectRewrite {
  private readonly requests: ObjectRequests;

  constructor(
    private readonly rewriting: Rewriting,
    private readonly object: ListedObject,
  ) {
    this.requests = new ObjectRequests(rewriting.cluster, rewriting.plan.crd, object);
  }

  async run(): Promise<RewriteResult> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.rewrite();
      } catch (error) {
        if (!(error instanceof ClusterError)) throw error;
        if (this.requests.saysDeleted(error)) return { state: "deleted" };
        if (error.code === "stale" && tries < MIGRATE_LIMITS.tries) continue;
        if (isTimeout(error) && tries < MIGRATE_LIMITS.triesAfterTimeout) continue;
        return this.failureOf(error);
      }
    }
  }

  /** Throws an error that is not about this object, such as a lost connection or a missing right. */
  private async failureOf(error: ClusterError): Promise<RewriteResult> {
    const { code, missing } = error;
    const isRefused = isDenial(error) || code === "stale" || code === "not-found";
    const isGeneral = isOutage(error) || (code === "not-found" && !missing);
    if (!isRefused && !isGeneral) throw error;
    return { state: isGeneral ? "outage" : "refused", message: await this.requests.quote(error) };
  }

  private async rewrite(): Promise<RewriteResult> {
    const { requests, object } = this;
    const { plan, dryRun } = this.rewriting;
    const body = await this.entriesPatch();
    const losses: Loss[] = [];
    let entries = body?.metadata.managedFields;
    let preview: WholeObject | undefined;
    for (const { readIn, dryRunIn } of plan.comparisons) {
      const before = await requests.read(readIn);
      const after = dryRunIn === plan.via ? (preview ??= await this.preview(body)) : await this.previewIn(dryRunIn);
      if (typeof after === "string") return { state: "refused", message: after };
      entries ??= before.metadata.managedFields;
      losses.push(...(await this.lossesBetween(readIn, before, after)));
    }
    const unaccepted = losses.filter((loss) => !plan.accepts(asField(plan, loss)));
    if (unaccepted.length > 0) return { state: "lossy", losses: unaccepted };

    // If the webhook fails to convert for an entry, the server clears all entries and reports success.
    if (needWebhook(plan, entries) && !(preview ?? (await this.preview(body))).metadata.managedFields) {
      const message = "The webhook cannot convert it to a version in its managedFields, so a write would clear them.";
      return { state: "outage", message };
    }
    const { resourceVersion, managedFields } = (await requests.patch(plan.via, body, dryRun)).metadata;
    if (entries && !managedFields && !(await this.restore({ resourceVersion, managedFields: entries })))
      return {
        state: "outage",
        message: "The webhook failed during the write, so the server cleared its managedFields.",
      };
    const isWritten = dryRun || resourceVersion !== object.resourceVersion;
    return isWritten ? { state: "rewritten", droppedEntries: body !== undefined } : { state: "unchanged" };
  }

  private async entriesPatch(): Promise<EntriesPatch | undefined> {
    if (!this.object.hasUnservedEntries) return undefined;
    const { plan } = this.rewriting;
    const { resourceVersion, managedFields: entries } = (await this.requests.read(plan.via)).metadata;
    const managedFields = withoutUnservedEntries(plan, entries);
    return managedFields && { metadata: { resourceVersion, managedFields } };
  }

  private preview(body: EntriesPatch | undefined): Promise<WholeObject> {
    return this.requests.patch(this.rewriting.plan.via, body, true);
  }

  /** A policy may forbid writes through an old version, and allow the rewrite itself. Then this gives a message. */
  private async previewIn(version: string): Promise<WholeObject | string> {
    try {
      return await this.requests.patch(version, undefined, true);
    } catch (error) {
      if (!(error instanceof ClusterError) || !isDenial(error)) throw error;
      await this.preview(undefined);
      const step = acceptStep(this.rewriting.plan, [{ version, path: [] }]);
      return `It cannot be compared in ${version}: ${await this.requests.quote(error)} To rewrite it without comparing, ${step}.`;
    }
  }

  private async lossesBetween(version: string, before: WholeObject, after: WholeObject): Promise<Loss[]> {
    // Someone has written the object in between, and so has stored it in the storage version.
    if (before.metadata.resourceVersion !== after.metadata.resourceVersion) return [];
    const losses = lostPaths(before, after).map((path) => ({ version, path }));
    const { via, layoutOf } = this.rewriting.plan;
    const saved = savedFor(via, before);
    if (saved === undefined || sameJson(saved, savedFor(via, after))) return losses;
    const converted = await this.requests.read(via);
    if (converted.metadata.resourceVersion !== before.metadata.resourceVersion) return [];
    return [...losses, ...unrestoredPaths(saved, layoutOf(via), converted).map((path) => ({ version: via, path }))];
  }

  /** Puts back the entries that a write has cleared. Returns whether the server kept them. */
  private async restore(metadata: EntriesPatch["metadata"]): Promise<boolean> {
    const { plan, dryRun } = this.rewriting;
    try {
      return (await this.requests.patch(plan.via, { metadata }, dryRun)).metadata.managedFields !== undefined;
    } catch (error) {
      if (error instanceof ClusterError) return false;
      throw error;
    }
  }
}

export function rewriteObject(rewriting: Rewriting, object: ListedObject): Promise<RewriteResult> {
  return new ObjectRewrite(rewriting, object).run();
}
