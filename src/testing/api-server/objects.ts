// The kinds that crdgen generates, and how they are written to the test's server.
import type { ClientConfig } from "../../apiserver/check/crd-rules/conversion.js";
import type { JsonObject } from "../../core/json.js";
import type { Cluster } from "../../runtime/cluster/cluster.js";
import { addressOf } from "../../runtime/cluster/discovery.js";

export const ADMISSION_API = "admissionregistration.k8s.io/v1";

export const CRD_KIND = "CustomResourceDefinition";
export const POLICY_KINDS = ["ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"] as const;
export const CONFIGURATION_KINDS = ["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"];

/** In the order in which they are installed. Webhooks come last, so that none is called for our own writes. */
export const INSTALLED_KINDS = [
  CRD_KIND,
  ...["ClusterRole", "Role", "ClusterRoleBinding", "RoleBinding"],
  ...POLICY_KINDS,
  ...CONFIGURATION_KINDS,
];

export type ServerObject = JsonObject & {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: string };
  readonly webhooks?: readonly { readonly name: string; readonly clientConfig?: ClientConfig }[];
};

/** Creates the object's namespace too. Our manager's name is that of `crdgen apply`, which can so update a CRD later. */
export async function applyObject(cluster: Cluster, object: ServerObject): Promise<string> {
  const { path, namespace } = await addressOf(cluster, object);
  if (namespace !== undefined && namespace !== cluster.namespace)
    await applyObject(cluster, { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } });
  const query = { fieldManager: "crdgen", fieldValidation: "Strict" };
  await cluster.request({ method: "PATCH", path, query, contentType: "application/apply-patch+yaml", body: object });
  return path;
}
