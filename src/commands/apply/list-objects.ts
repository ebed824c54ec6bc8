// Lists all of a CRD's objects, in pages that are as large as the server and its webhook can give.
import { convertsByWebhook } from "../../apiserver/admission/storage.js";
import { type PathOptions, resourcePath } from "../../runtime/cluster/resource-path.js";
import { type Cluster, ClusterError } from "../../runtime/index.js";
import type { Crd } from "../../schema/crd.js";
import { LIST_LIMITS } from "./limits.js";
import { withoutServerWords } from "./passwords.js";

export interface ObjectName {
  readonly namespace?: string;
  readonly name: string;
}

export interface ManagedFieldsEntry {
  readonly apiVersion?: string;
  readonly manager?: string;
  readonly [key: string]: unknown;
}

export interface LiveObject {
  readonly metadata: ObjectName & {
    readonly resourceVersion: string;
    readonly managedFields?: readonly ManagedFieldsEntry[];
  };
}

export interface ListRequest<Summary> {
  readonly crd: Crd;
  /** The versions to list through. A later one serves where an earlier one fails to convert. */
  readonly versions: readonly string[];
  /** Gives as little of an object as is needed, since there may be very many. */
  readonly summarize: (object: LiveObject) => Summary;
  readonly signal?: { readonly aborted: boolean };
}

export interface Listing<Summary> {
  readonly objects: readonly Summary[];
  /** Why these are only some of the objects. */
  readonly cutShortBy?: ClusterError;
}

interface Page {
  readonly metadata?: { readonly continue?: string };
  readonly items: readonly LiveObject[];
}

export function showName({ namespace, name }: ObjectName): string {
  return namespace === undefined ? name : `${namespace}/${name}`;
}

/** The first few lines of a list with one line for each object. `ending` follows the count of the others. */
export function showSome(lines: readonly string[], ending = ""): string {
  const hidden = lines.length - LIST_LIMITS.objectsShown;
  return [...lines.slice(0, LIST_LIMITS.objectsShown), ...(hidden > 0 ? [`and ${hidden} more${ending}`] : [])].join(
    "\n",
  );
}

export function apiVersionOf(crd: Crd, version: string): string {
  return `${crd.spec.group}/${version}`;
}

/** The path of one object, or else of the list across all namespaces. */
export function pathOf(crd: Crd, version: string, object: PathOptions = {}): string {
  return resourcePath(`/apis/${apiVersionOf(crd, version)}`, crd.spec.names.plural, object);
}

/** The server answers with 500 when a conversion fails, and not at all while a webhook hangs. */
export function isOutage({ code, status }: ClusterError): boolean {
  return (code === "unavailable" && status !== 429) || code === "timeout";
}

/** The time-out may be ours, a gateway's, or the server's own. */
export function isTimeout({ code, status, message }: ClusterError): boolean {
  return code === "timeout" || status === 504 || (status === 500 && /deadline exceeded|timeout/i.test(message));
}

class Lister<Summary> {
  private objects: Summary[] = [];
  private token: string | undefined;
  /** The version that last gave a page comes first. */
  private versions: readonly string[];
  private size: number = LIST_LIMITS.pageSize;
  /** The largest page that has not timed out. */
  private largestSize: number = LIST_LIMITS.pageSize;
  private failures = 0;
  private restarts = 0;

  constructor(
    private readonly cluster: Cluster,
    private readonly request: ListRequest<Summary>,
  ) {
    this.versions = [...new Set(request.versions)];
  }

  async list(): Promise<Listing<Summary>> {
    while (!this.request.signal?.aborted) {
      const page = await this.page();
      if (page instanceof ClusterError) {
        if (page.status === 410 ? this.resume(page) : this.shrink(page)) continue;
        return { objects: this.objects, cutShortBy: withoutServerWords(this.request.crd, page) };
      }
      for (const object of page.items) this.objects.push(this.request.summarize(object));
      this.token = page.metadata?.continue;
      if (!this.token) break;
      if (this.size === this.largestSize) this.failures = 0;
      this.size = Math.min(2 * this.size, this.largestSize);
    }
    return { objects: this.objects };
  }

  /** The server answers 410 once etcd has compacted the revision of the first page, with a token for the newest. */
  private resume({ continueToken }: ClusterError): boolean {
    if (continueToken && continueToken !== this.token && ++this.failures <= LIST_LIMITS.failedPages) {
      this.token = continueToken;
      return true;
    }
    [this.objects, this.token] = [[], undefined];
    return ++this.restarts < LIST_LIMITS.starts;
  }

  /** While conversion fails, no version can give a page of objects that are stored in several. One object can be read. */
  private shrink(error: ClusterError): boolean {
    if (!isTimeout(error) && !convertsByWebhook(this.request.crd)) throw error;
    if (this.size === 1) return false;
    if (isTimeout(error)) this.largestSize = this.size = Math.ceil(this.size / 2);
    else this.size = 1;
    return ++this.failures <= LIST_LIMITS.failedPages;
  }

  /** Returns the first error if no version can give the page. A continue token is good in every version. */
  private async page(): Promise<Page | ClusterError> {
    const { cluster, request } = this;
    const errors: ClusterError[] = [];
    for (const version of this.versions) {
      try {
        const query = { limit: String(this.size), continue: this.token };
        const { body } = await cluster.request({ method: "GET", path: pathOf(request.crd, version), query });
        this.versions = [...new Set([version, ...this.versions])];
        if (Array.isArray((body as Page | null)?.items)) return body as Page;
        throw new ClusterError("unreachable", `${cluster.server} did not answer with a list, as an API server would.`);
      } catch (error) {
        if (error instanceof ClusterError && error.status === 410) return error;
        if (!(error instanceof ClusterError) || !isOutage(error)) throw error;
        errors.push(error);
      }
    }
    return errors[0] as ClusterError;
  }
}

/** The list may lack objects if the request's `signal` has aborted. */
export function listObjects<Summary>(cluster: Cluster, request: ListRequest<Summary>): Promise<Listing<Summary>> {
  return new Lister(cluster, request).list();
}
