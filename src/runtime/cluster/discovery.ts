// Finds an object's path on the server. A plural cannot be guessed, so the server is asked, once for each kind.
import type { KubeObject } from "../kube-object.js";
import { RUNTIME_LIMITS } from "../limits.js";
import type { Cluster } from "./cluster.js";
import { ClusterError, unlessMissing } from "./cluster-error.js";
import { pauseAfter } from "./pause.js";
import { resourcePath } from "./resource-path.js";

interface ApiResource {
  readonly name: string;
  readonly kind: string;
  readonly namespaced: boolean;
}

export interface Address {
  readonly path: string;
  /** Undefined for a cluster-scoped kind. */
  readonly namespace: string | undefined;
}

const API_VERSION = /^(?:[a-z\d][a-z\d.-]*\/)?[a-z][a-z\d-]*$/;

/** Each connection's discovery results, by API path. They are freed with the connection. */
const knownResources = new WeakMap<Cluster, Map<string, readonly ApiResource[]>>();

async function findResource(cluster: Cluster, apiPath: string, kind: string): Promise<ApiResource | undefined> {
  const known = knownResources.get(cluster) ?? new Map<string, readonly ApiResource[]>();
  knownResources.set(cluster, known);
  const find = (): ApiResource | undefined =>
    known.get(apiPath)?.find((resource) => resource.kind === kind && !resource.name.includes("/"));
  // A new CRD is listed a moment after it is established.
  for (let tries = 0; !find() && tries < RUNTIME_LIMITS.tries; tries++) {
    if (tries > 0) await pauseAfter(tries);
    const response = await unlessMissing(cluster.request({ method: "GET", path: apiPath }));
    known.set(apiPath, (response?.body as { resources?: ApiResource[] } | undefined)?.resources ?? []);
  }
  return find();
}

export async function addressOf(cluster: Cluster, object: KubeObject, subresource?: string): Promise<Address> {
  const { apiVersion = "", kind, metadata } = object;
  if (!API_VERSION.test(apiVersion) || !kind || !metadata?.name)
    throw new TypeError('An object needs an apiVersion such as "apps/v1", a kind and a metadata.name.');
  const apiPath = `${apiVersion.includes("/") ? "/apis" : "/api"}/${apiVersion}`;
  const resource = await findResource(cluster, apiPath, kind);
  if (!resource) throw new ClusterError("not-found", `${cluster.server} does not serve ${kind} in ${apiVersion}.`);
  const namespace = resource.namespaced ? metadata.namespace || cluster.namespace : undefined;
  return { path: resourcePath(apiPath, resource.name, { namespace, name: metadata.name, subresource }), namespace };
}
