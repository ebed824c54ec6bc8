// A kind's schema from the server's OpenAPI document, which any client may read, unlike the CRD.
import { sameJson } from "../../core/json.js";
import type { Schema } from "../../schema/crd.js";
import type { KubeObject } from "../kube-object.js";
import type { Cluster } from "./cluster.js";
import { ClusterError } from "./cluster-error.js";

type Published = Schema & { readonly "x-kubernetes-group-version-kind"?: readonly object[] };

/** Where the schema is not to be had, any field may be a password. */
const UNKNOWN: Schema = {
  properties: { apiVersion: {}, kind: {}, metadata: {} },
  additionalProperties: { format: "password" },
};

/** The schema that says which of the object's fields are passwords. No CRD is in a group without a dot. */
export async function publishedSchemaOf(cluster: Cluster, { apiVersion = "", kind }: KubeObject): Promise<Schema> {
  const [group = "", version] = apiVersion.split("/");
  if (!group.includes(".")) return {};
  try {
    const { body } = await cluster.request({ method: "GET", path: `/openapi/v3/apis/${apiVersion}` });
    const { components } = body as { readonly components?: { readonly schemas?: Record<string, Published> } };
    const isOfKind = (schema: Published): boolean =>
      sameJson(schema["x-kubernetes-group-version-kind"], [{ group, version, kind }]);
    return Object.values(components?.schemas ?? {}).find(isOfKind) ?? UNKNOWN;
  } catch (error) {
    if (error instanceof ClusterError) return UNKNOWN;
    throw error;
  }
}
