// A kind's schema from the server's OpenAPI document, which any client may read, unlike the CRD.
import { isCustomGroup } from "../../apiserver/admission/custom-group.js";
import { isJsonObject, sameJson } from "../../core/json.js";
import type { Schema } from "../../schema/crd.js";
import { UNKNOWN_SCHEMA } from "../../schema/secrets.js";
import type { KubeObject } from "../kube-object.js";
import type { Cluster } from "./cluster.js";
import { ClusterError } from "./cluster-error.js";
import { secretHider } from "./hide-secrets.js";

type Published = Schema & { readonly "x-kubernetes-group-version-kind"?: readonly object[] };

/** The schema that says which of the object's fields are passwords. */
export async function publishedSchemaOf(
  cluster: Pick<Cluster, "request">,
  { apiVersion = "", kind }: KubeObject,
): Promise<Schema> {
  if (!isCustomGroup(apiVersion)) return {};
  const [group, version] = apiVersion.split("/");
  try {
    const { body } = await cluster.request({ method: "GET", path: `/openapi/v3/apis/${apiVersion}` });
    const { components } = body as { readonly components?: { readonly schemas?: Record<string, Published> } };
    const isOfKind = (schema: Published): boolean =>
      sameJson(schema["x-kubernetes-group-version-kind"], [{ group, version, kind }]);
    return Object.values(components?.schemas ?? {}).find(isOfKind) ?? UNKNOWN_SCHEMA;
  } catch (error) {
    if (error instanceof ClusterError) return UNKNOWN_SCHEMA;
    throw error;
  }
}

/**
 * The same, for the `objects` of one kind. If `text` quotes none of their fields, it returns undefined without a
 * request.
 */
export async function schemaIfQuoted(
  cluster: Pick<Cluster, "request">,
  objects: readonly unknown[],
  text: string,
): Promise<Schema | undefined> {
  const object = objects
    .filter(isJsonObject)
    .find(({ apiVersion }) => typeof apiVersion === "string" && isCustomGroup(apiVersion));
  const hidden = object && secretHider(objects, UNKNOWN_SCHEMA)?.(text);
  return object && (hidden ?? text) !== text ? publishedSchemaOf(cluster, object) : undefined;
}
