import { isJsonObject, type JsonValue } from "../../core/json.js";
import { parseRelease } from "../../core/release.js";
import { type Cluster, ClusterError } from "../../runtime/index.js";

/** The server's version, such as `v1.31.4-eks-2d5f260`. Returns undefined if it is withheld, or older than the table. */
export async function clusterRelease(cluster: Cluster): Promise<string | undefined> {
  try {
    const body = (await cluster.request({ method: "GET", path: "/version" })).body as JsonValue;
    const version = isJsonObject(body) ? body.gitVersion : undefined;
    return typeof version === "string" && parseRelease(version) ? version : undefined;
  } catch (error) {
    if (error instanceof ClusterError && ["forbidden", "not-found"].includes(error.code)) return undefined;
    throw error;
  }
}
