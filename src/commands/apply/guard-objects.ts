// The admission policies that guard a CRD's saved values, and their bindings. An annotation names their CRD.
import { isJsonObject, type JsonObject } from "../../core/json.js";
import { resourcePath } from "../../runtime/cluster/resource-path.js";
import { memberOf } from "../../runtime/conversion/values.js";
import { type Cluster, ClusterError } from "../../runtime/index.js";
import { GUARD_FOR_ANNOTATION } from "../../schema/conversion-annotations.js";

const API_VERSION = "admissionregistration.k8s.io/v1";

/** In the order in which they are written. They are removed in the opposite one, so no binding lacks its policy. */
const PLURALS = {
  ValidatingAdmissionPolicy: "validatingadmissionpolicies",
  ValidatingAdmissionPolicyBinding: "validatingadmissionpolicybindings",
} as const;

export type GuardKind = keyof typeof PLURALS;

export const GUARD_KINDS = Object.keys(PLURALS) as readonly GuardKind[];

export const GUARD_RESOURCES = Object.values(PLURALS).join(" and ");

export type GuardObject = JsonObject & {
  readonly kind: GuardKind;
  readonly metadata: { readonly name: string; readonly uid?: string };
};

/** The name of the CRD, if the object is part of a guard. */
export function guardedBy({ apiVersion, kind, metadata }: JsonObject): string | undefined {
  const name = memberOf(memberOf(metadata, "annotations"), GUARD_FOR_ANNOTATION);
  const isGuard = apiVersion === API_VERSION && GUARD_KINDS.includes(kind as GuardKind);
  return isGuard && typeof name === "string" ? name : undefined;
}

export function showGuardObject({ kind, metadata }: GuardObject): string {
  return `${kind} ${metadata.name}`;
}

/** The path of one object, or else of the list. */
export function guardPath(kind: GuardKind, name?: string): string {
  return resourcePath(`/apis/${API_VERSION}`, PLURALS[kind], { name });
}

/** Those of all CRDs. An annotation cannot be selected by, but a cluster has few policies. */
export async function listGuardObjects(cluster: Cluster): Promise<GuardObject[]> {
  const found: GuardObject[] = [];
  for (const kind of GUARD_KINDS) {
    const { body } = await cluster.request({ method: "GET", path: guardPath(kind) });
    const items = isJsonObject(body) ? body.items : undefined;
    if (!Array.isArray(items))
      throw new ClusterError("unreachable", `${cluster.server} did not answer with a list, as an API server would.`);
    // The items of a built-in list do not say what they are.
    found.push(...(items as GuardObject[]).map((item) => ({ ...item, apiVersion: API_VERSION, kind })));
  }
  return found.filter((object) => guardedBy(object) !== undefined);
}
