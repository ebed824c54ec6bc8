// On each write the server converts an object to the version of every entry in its managedFields. It still lets such a
// version be removed from the CRD, and then fails every server-side apply to the object.
import { entryFor, isAccepted, orAccept } from "../../analysis/diff/acceptance.js";
import { CATALOGUE } from "../../core/catalogue/index.js";
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { sortedBy } from "../../core/order.js";
import { ClusterError, findCondition } from "../../runtime/index.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import type { ConnectedOptions } from "./connected-options.js";
import { apiVersionOf, listObjects, type LiveObject, showName, showSome } from "./list-objects.js";
import type { LiveCrd } from "./live-crd.js";

const UNCHECKED = "managed-fields-unchecked";

interface Owner {
  readonly object: string;
  readonly version: string;
  readonly manager: string;
}

interface Search {
  readonly owners: readonly Owner[];
  /** Why the list may be incomplete. */
  readonly failure?: string;
}

async function findOwners(
  { cluster, warnings }: ConnectedOptions,
  live: LiveCrd,
  removed: readonly string[],
): Promise<Search> {
  // The storage version needs no webhook, so it is tried first.
  const served = live.spec.versions.filter(({ served }) => served);
  const versions = served.toSorted((a, b) => Number(b.storage) - Number(a.storage)).map(({ name }) => name);
  if (versions.length === 0) return { owners: [], failure: "None of its versions is served." };
  const summarize = ({ metadata }: LiveObject): Owner[] =>
    (metadata.managedFields ?? []).flatMap(({ apiVersion, manager = "" }) => {
      const version = removed.find((name) => apiVersionOf(live, name) === apiVersion);
      return version === undefined ? [] : { object: showName(metadata), version, manager };
    });
  warnings.concernObjectsOf(live, versions);
  try {
    const { objects, cutShortBy } = await listObjects(cluster, { crd: live, versions, summarize });
    return { owners: objects.flat(), failure: cutShortBy?.message };
  } catch (error) {
    if (!(error instanceof ClusterError) || error.code !== "forbidden") throw error;
    return { owners: [], failure: error.message };
  }
}

function reportOwners(
  { crd, locate }: LoadedCrd,
  version: string,
  owners: readonly Owner[],
  report: DiagnosticReporter,
): void {
  const { name } = crd.metadata;
  const lines = new Set(
    sortedBy(owners, ({ object }) => object).map((each) => `${each.object}: ${JSON.stringify(each.manager)}`),
  );
  report("version-still-managed", {
    message: `${name} cannot lose ${version}: the managedFields of some objects name it, so every server-side apply to them would fail.`,
    at: locate(["spec", "versions"]),
    detail: showSome([...lines]),
    fix: `Apply a CRD in which ${version} is not served, run "crdgen migrate ${name}", and apply this file again.`,
  });
}

/** Lists the objects only if the CRD is to lose a version. */
export async function reportManagedVersions(
  options: ConnectedOptions,
  source: LoadedCrd,
  live: LiveCrd,
  report: DiagnosticReporter,
): Promise<void> {
  const { metadata, spec } = source.crd;
  const removed = live.spec.versions
    .map(({ name }) => name)
    .filter((old) => !spec.versions.some(({ name }) => name === old));
  // A CRD that was never established has no objects.
  if (removed.length === 0 || findCondition(live.status?.conditions ?? [], "Established")?.status !== "True") return;
  const { owners, failure } = await findOwners(options, live, removed);
  for (const version of removed) {
    const subject = { kind: spec.names.kind, version };
    const ofVersion = owners.filter((owner) => owner.version === version);
    if (ofVersion.length > 0) reportOwners(source, version, ofVersion, report);
    else if (failure !== undefined && !isAccepted({ code: UNCHECKED, ...subject }, options.accept)) {
      report(UNCHECKED, {
        message: `${metadata.name} is to lose ${version}, but its objects cannot be listed to see whether their managedFields name it.`,
        at: source.locate(["spec", "versions"]),
        detail: failure,
        fix: orAccept(CATALOGUE[UNCHECKED].fix, `add ${entryFor(UNCHECKED, subject)} to accept in crdgen.yaml`),
      });
    }
  }
}
