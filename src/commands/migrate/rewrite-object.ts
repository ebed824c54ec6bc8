// Rewrites one object. The server stores what it is sent in the storage version, and skips the write if the bytes in
// etcd would stay the same. So an empty patch migrates an object, and cannot undo anyone's change.
import type { JsonObject } from "../../core/json.js";
import { diffJson } from "../../core/json-diff.js";
import { showPath } from "../../core/path.js";
import { unlessMissing } from "../../runtime/cluster/cluster-error.js";
import { type Cluster, ClusterError } from "../../runtime/index.js";
import { MIGRATE_LIMITS } from "./limits.js";
import { isOutage, type ListedObject, type LiveObject } from "./list-objects.js";
import { withoutUnservedEntries } from "./managed-fields.js";
import { type MigrationPlan, pathOf } from "./plan.js";

export interface Rewriting {
  readonly cluster: Cluster;
  readonly plan: MigrationPlan;
  readonly dryRun: boolean;
  /** Rewrites an object even if that prunes some of its fields. */
  readonly allowsLoss: boolean;
}

export type RewriteResult =
  | { readonly state: "rewritten"; readonly droppedEntries: boolean }
  | { readonly state: "unchanged" | "deleted" }
  /** An `outage` is the server's or the webhook's failure, which the next object is likely to meet too. */
  | { readonly state: "refused" | "outage" | "lossy"; readonly message: string };

async function read(
  { cluster, plan }: Rewriting,
  object: ListedObject,
  version: string,
): Promise<LiveObject & JsonObject> {
  return (await cluster.request({ method: "GET", path: pathOf(plan, version, object) })).body as LiveObject &
    JsonObject;
}

async function patch(
  { cluster, plan }: Rewriting,
  object: ListedObject,
  body: object,
  dryRun: boolean,
): Promise<LiveObject> {
  const path = pathOf(plan, plan.via, object);
  const query = { dryRun: dryRun ? "All" : undefined };
  const contentType = "application/merge-patch+json";
  return (await cluster.request({ method: "PATCH", path, query, contentType, body })).body as LiveObject;
}

/** The fields that an old version shows and the storage version does not. */
async function fieldsToLose(rewriting: Rewriting, object: ListedObject): Promise<string[]> {
  const { prunedFields, via } = rewriting.plan;
  if (prunedFields.length === 0 || rewriting.allowsLoss) return [];
  const kept = await read(rewriting, object, via);
  const lost = new Set<string>();
  for (const version of new Set(prunedFields.map((field) => field.version))) {
    const old = await read(rewriting, object, version);
    // Someone has written the object since, and so has stored it in the storage version.
    if (old.metadata.resourceVersion !== kept.metadata.resourceVersion) return [];
    const differences = diffJson(old, kept, { pairItems: () => "index" });
    for (const { path } of differences.filter(({ after }) => after === undefined)) lost.add(showPath(path));
  }
  return [...lost];
}

/** The entries are replaced as a whole, so the patch holds only for the revision that they were read from. */
async function entriesPatch(rewriting: Rewriting, object: ListedObject): Promise<object | undefined> {
  if (!object.hasUnservedEntries) return undefined;
  const { resourceVersion, managedFields: entries } = (await read(rewriting, object, rewriting.plan.via)).metadata;
  const managedFields = withoutUnservedEntries(rewriting.plan, entries);
  return managedFields && { metadata: { resourceVersion, managedFields } };
}

async function rewrite(rewriting: Rewriting, object: ListedObject): Promise<RewriteResult> {
  const lost = await fieldsToLose(rewriting, object);
  if (lost.length > 0) return { state: "lossy", message: `It would lose ${lost.join(", ")}.` };
  const body = await entriesPatch(rewriting, object);
  // If the webhook fails to convert for an entry, the server clears all entries and reports success.
  if (object.entriesNeedWebhook && !(await patch(rewriting, object, body ?? {}, true)).metadata.managedFields) {
    const message = "The webhook cannot convert it to a version in its managedFields, so a write would clear them.";
    return { state: "outage", message };
  }
  const { metadata } = await patch(rewriting, object, body ?? {}, rewriting.dryRun);
  const isWritten = rewriting.dryRun || metadata.resourceVersion !== object.resourceVersion;
  return isWritten ? { state: "rewritten", droppedEntries: body !== undefined } : { state: "unchanged" };
}

/** Throws an error that is not about this object, such as a lost connection or a missing right. */
function failureOf(error: ClusterError): RewriteResult {
  const { code, message } = error;
  if (isOutage(error)) return { state: "outage", message };
  // An admission policy may answer 403 too, but only RBAC says it in these words.
  const isDenied = code === "forbidden" && !/ cannot (get|patch) resource /.test(message);
  if (isDenied || ["rejected", "stale", "not-found"].includes(code)) return { state: "refused", message };
  throw error;
}

/** A 404 alone does not show it: the server also answers so to a write in a namespace that is gone. */
async function isDeleted(rewriting: Rewriting, object: ListedObject): Promise<boolean> {
  return (await unlessMissing(read(rewriting, object, rewriting.plan.via))) === undefined;
}

export async function rewriteObject(rewriting: Rewriting, object: ListedObject): Promise<RewriteResult> {
  for (let tries = 1; ; tries++) {
    try {
      return await rewrite(rewriting, object);
    } catch (error) {
      if (!(error instanceof ClusterError)) throw error;
      if (error.code === "not-found" && (await isDeleted(rewriting, object))) return { state: "deleted" };
      if (error.code !== "stale" || tries === MIGRATE_LIMITS.tries) return failureOf(error);
    }
  }
}
