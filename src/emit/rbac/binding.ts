// The bindings that give the roles to the account of the setting `serviceAccount`.
import type { Finding } from "../../core/finding.js";
import type { JsonObject } from "../../core/json.js";
import { NAMESPACED_NAME } from "../../core/names.js";
import type { RbacSettings } from "../outputs/settings.js";

export const RBAC_GROUP = "rbac.authorization.k8s.io";

export type Role = JsonObject & {
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: string };
};

export function accountFindings({ serviceAccount }: RbacSettings): Finding[] {
  if (serviceAccount === undefined || NAMESPACED_NAME.test(serviceAccount)) return [];
  const message = `serviceAccount must be NAMESPACE/NAME, not ${serviceAccount}.`;
  return [{ code: "bad-config", at: ["serviceAccount"], message }];
}

/** It has the name and the namespace of its role, so no two bindings collide. */
export function bindingOf({ apiVersion, kind, metadata }: Role, serviceAccount: string): JsonObject {
  const [namespace, name] = serviceAccount.split("/");
  return {
    apiVersion,
    kind: `${kind}Binding`,
    metadata,
    roleRef: { apiGroup: RBAC_GROUP, kind, name: metadata.name },
    subjects: [{ kind: "ServiceAccount", name, namespace }],
  };
}
