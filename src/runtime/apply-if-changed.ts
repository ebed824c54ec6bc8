import { changedPaths } from "./changed-paths.js";
import type { Cluster, ClusterRequest } from "./cluster/cluster.js";
import { ClusterError, unlessMissing } from "./cluster/cluster-error.js";
import { addressOf } from "./cluster/discovery.js";
import { withoutSecretsOf } from "./cluster/hide-secrets.js";
import { publishedSchemaOf, schemaIfQuoted } from "./cluster/published-schema.js";
import type { KubeObject } from "./kube-object.js";
import { RUNTIME_LIMITS } from "./limits.js";
import { releasedPaths } from "./managed-fields.js";

export interface ApplyIfChangedOptions {
  /** The owner of these fields. A field that this manager applied before and leaves out now is removed. */
  readonly fieldManager: string;
  /** Applies the object's `status`, and nothing else of it. */
  readonly subresource?: "status";
  /** Takes fields from other managers, where that would otherwise be a `conflict`. */
  readonly force?: boolean;
  /** Only reports what would happen. */
  readonly dryRun?: boolean;
}

/** `object` is what the server has now or, after a dry run, what it would have. */
export type ApplyOutcome<Kind = KubeObject> =
  | { readonly outcome: "created"; readonly object: Kind }
  | { readonly outcome: "changed"; readonly object: Kind; readonly previous: Kind; readonly paths: readonly string[] }
  | { readonly outcome: "unchanged"; readonly object: Kind };

/** Empty maps and lists are left out of the metadata: the server stores none, but counts each as a change. */
function bodyOf(object: KubeObject, namespace: string | undefined, subresource: string | undefined): object {
  const { apiVersion, kind, metadata = {}, status } = object;
  if (subresource) {
    const { name, uid, resourceVersion } = metadata;
    return { apiVersion, kind, metadata: { name, namespace, uid, resourceVersion }, status };
  }
  const isEmpty = (value: unknown): boolean => typeof value === "object" && Object.keys(value ?? {}).length === 0;
  const entries = Object.entries(metadata).filter(([key, value]) => key !== "managedFields" && !isEmpty(value));
  return { ...object, metadata: { ...Object.fromEntries(entries), namespace } };
}

/** The request for a server-side apply of `object`, which is at `path`. */
export function applyRequest(
  object: KubeObject,
  { path, namespace }: { readonly path: string; readonly namespace?: string },
  { fieldManager, subresource, force = false, dryRun }: ApplyIfChangedOptions,
): ClusterRequest {
  return {
    method: "PATCH",
    path,
    query: { fieldManager, force: String(force), dryRun: dryRun ? "All" : undefined },
    contentType: "application/apply-patch+yaml",
    body: bodyOf(object, namespace, subresource),
  };
}

function sameRevision(a: KubeObject, b: KubeObject): boolean {
  return a.metadata?.resourceVersion === b.metadata?.resourceVersion;
}

/**
 * Returns the live object and a dry run's result, or nothing if the object does not exist. Both must be of the same
 * revision, or another client's write between the two requests would look like a change of ours.
 */
async function preview<Kind extends KubeObject>(
  read: () => Promise<Kind | undefined>,
  dryRun: () => Promise<Kind>,
): Promise<{ live: Kind; next: Kind } | undefined> {
  for (let count = 1; ; count++) {
    const live = await read();
    if (!live) return undefined;
    const next = await dryRun();
    if (sameRevision(live, next) || count === RUNTIME_LIMITS.dryRuns) return { live, next };
  }
}

/**
 * Does a server-side apply, unless a dry run shows that it would change nothing. `object` holds all the fields that
 * this manager cares about, and no others. A failure is a `ClusterError`.
 */
export async function applyIfChanged<Kind extends KubeObject>(
  cluster: Cluster,
  object: Kind | Partial<Kind>,
  options: ApplyIfChangedOptions,
): Promise<ApplyOutcome<Kind>> {
  const { fieldManager, subresource, dryRun = false } = options;
  if (!fieldManager) throw new TypeError("applyIfChanged needs a fieldManager, such as the name of your controller.");
  const { path, namespace } = await addressOf(cluster, object, subresource);
  const { resourceVersion, uid } = object.metadata ?? {};
  let stored: KubeObject | undefined;
  const read = async (): Promise<Kind | undefined> =>
    (stored = (await unlessMissing(cluster.request({ method: "GET", path })))?.body as Kind | undefined);
  const send = async (isDryRun: boolean): Promise<Kind> => {
    // If the object has gone since it was read, the server ignores a resourceVersion and creates it, but not so a uid.
    const sent = resourceVersion
      ? { ...object, metadata: { ...object.metadata, uid: uid || stored?.metadata?.uid } }
      : object;
    try {
      return (await cluster.request(applyRequest(sent, { path, namespace }, { ...options, dryRun: isDryRun })))
        .body as Kind;
    } catch (error) {
      if (!(error instanceof ClusterError) || error.status === undefined) throw error;
      // A rule's message may be computed from a password, and so need not quote it.
      const schema = await (error.code === "rejected"
        ? publishedSchemaOf(cluster, object)
        : schemaIfQuoted(cluster, [object, stored], error.message));
      throw withoutSecretsOf(error, [object, stored], schema);
    }
  };

  const previewed = await preview(read, () => send(true));
  if (!previewed) {
    if (!subresource && !resourceVersion) return { outcome: "created", object: await send(dryRun) };
    const reason = subresource
      ? "the object does not exist, or its kind has no status subresource"
      : "the object was deleted. To create it, leave out metadata.resourceVersion";
    throw new ClusterError("not-found", `There is no ${path}: ${reason}.`, { status: 404 });
  }

  const { live, next } = previewed;
  const differences = changedPaths(live, next);
  // A field that we release keeps its value if another manager has set it too, or if that is its default.
  const paths = differences.length > 0 ? differences : releasedPaths(live, next, options);
  if (paths.length === 0 && sameRevision(live, next)) return { outcome: "unchanged", object: live };
  // If other clients kept writing, one may have changed our fields since the read, and only a write sets them back.
  const result = dryRun ? next : await send(false);
  if (paths.length === 0) return { outcome: "unchanged", object: result };
  return { outcome: "changed", object: result, previous: live, paths };
}
