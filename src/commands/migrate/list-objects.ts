// Lists all of a CRD's objects before any is rewritten, so that a continue token has little time to expire.
import { type Cluster, ClusterError } from "../../runtime/index.js";
import { MIGRATE_LIMITS } from "./limits.js";
import { type ManagedFieldsEntry, needWebhook, withoutUnservedEntries } from "./managed-fields.js";
import { type MigrationPlan, type ObjectName, pathOf } from "./plan.js";

export interface LiveObject {
  readonly metadata: ObjectName & {
    readonly resourceVersion: string;
    readonly managedFields?: readonly ManagedFieldsEntry[];
  };
}

/** As little of an object as its rewrite needs, since there may be very many. */
export interface ListedObject extends ObjectName {
  readonly resourceVersion: string;
  readonly hasUnservedEntries: boolean;
  readonly entriesNeedWebhook: boolean;
}

export interface Listing {
  readonly objects: readonly ListedObject[];
  /** Why these are only some of the objects. */
  readonly cutShortBy?: ClusterError;
}

interface Page {
  readonly metadata?: { readonly continue?: string };
  readonly items?: readonly LiveObject[];
}

/** The server answers with 500 when a conversion fails, and not at all while a webhook hangs. */
export function isOutage({ code }: ClusterError): boolean {
  return code === "unavailable" || code === "timeout";
}

class Lister {
  /** The version that last gave a page comes first. */
  private versions: readonly string[];

  constructor(
    private readonly cluster: Cluster,
    private readonly plan: MigrationPlan,
    private readonly signal: { readonly aborted: boolean } | undefined,
  ) {
    // An object can be read in the version that it is stored in, even while its conversion fails.
    const readable = plan.oldVersions.filter((version) => plan.hasWebhook && plan.servedVersions.includes(version));
    this.versions = [...new Set([plan.via, ...readable])];
  }

  async list(): Promise<Listing> {
    const objects: ListedObject[] = [];
    let cutShortBy: ClusterError | undefined;
    let token: string | undefined;
    let singles = 0;
    while (!this.signal?.aborted && singles < MIGRATE_LIMITS.outagesInARow) {
      // No version can give a page of objects that are stored in several. Then a few are read singly, to name them.
      const page = await this.page(token, cutShortBy ? 1 : MIGRATE_LIMITS.pageSize);
      if (page instanceof ClusterError) {
        if (!this.plan.hasWebhook) throw page;
        if (cutShortBy) break;
        cutShortBy = page;
        continue;
      }
      if (cutShortBy) singles++;
      objects.push(...(page.items ?? []).map((object) => this.summarize(object)));
      token = page.metadata?.continue;
      if (!token) return { objects };
    }
    return { objects, cutShortBy };
  }

  /** Gives the first error if no version can give the page. A continue token is good in every version. */
  private async page(token: string | undefined, limit: number): Promise<Page | ClusterError> {
    const errors: ClusterError[] = [];
    for (const version of this.versions) {
      try {
        const query = { limit: String(limit), continue: token };
        const { body } = await this.cluster.request({ method: "GET", path: pathOf(this.plan, version), query });
        this.versions = [...new Set([version, ...this.versions])];
        if (Array.isArray((body as Page | null)?.items)) return body as Page;
        throw new ClusterError(
          "unreachable",
          `${this.cluster.server} did not answer with a list, as an API server would.`,
        );
      } catch (error) {
        if (!(error instanceof ClusterError) || !isOutage(error)) throw error;
        errors.push(error);
      }
    }
    return errors[0] as ClusterError;
  }

  private summarize({ metadata: { namespace, name, resourceVersion, managedFields } }: LiveObject): ListedObject {
    const kept = withoutUnservedEntries(this.plan, managedFields);
    const entriesNeedWebhook = needWebhook(this.plan, kept ?? managedFields);
    return { namespace, name, resourceVersion, hasUnservedEntries: kept !== undefined, entriesNeedWebhook };
  }
}

/** The list may lack objects if `signal` has aborted. */
export async function listObjects(
  cluster: Cluster,
  plan: MigrationPlan,
  signal?: { readonly aborted: boolean },
): Promise<Listing> {
  for (let tries = 1; ; tries++) {
    try {
      return await new Lister(cluster, plan, signal).list();
    } catch (error) {
      // The server answers 410 once etcd has compacted the revision that the first page was read at.
      if (!(error instanceof ClusterError) || error.status !== 410) throw error;
      if (tries === MIGRATE_LIMITS.tries) return { objects: [], cutShortBy: error };
    }
  }
}
