import { isJsonObject } from "../../core/json.js";
import { type Cluster, ClusterError } from "../../runtime/index.js";
import type { Crd, CrdNames } from "../../schema/crd.js";

/** A CRD as the server has it. */
export type LiveCrd = Crd & {
  readonly metadata: {
    readonly uid?: string;
    readonly generation?: number;
    readonly resourceVersion?: string;
    readonly deletionTimestamp?: string;
  };
  readonly status?: {
    readonly acceptedNames?: CrdNames;
    readonly storedVersions?: readonly string[];
    readonly conditions?:
      | readonly {
          readonly type: string;
          readonly status: string;
          readonly reason?: string;
          readonly message?: string;
        }[]
      | null;
  };
};

export function crdPath(name: string): string {
  return `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${name}`;
}

export async function readCrd(cluster: Cluster, name: string): Promise<LiveCrd> {
  const { body } = await cluster.request({ method: "GET", path: crdPath(name) });
  if (isJsonObject(body) && body.kind === "CustomResourceDefinition") return body as LiveCrd;
  throw new ClusterError("unreachable", `${cluster.server} did not answer with a CRD, as an API server would.`);
}
