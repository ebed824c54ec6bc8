// The roles that allow what the RBAC markers name.
import { type Marker, markersNamed } from "../../compiler/markers/marker.js";
import { collectInto } from "../../core/diagnostic.js";
import { groupBy, sortedBy } from "../../core/order.js";
import { bindingOf, RBAC_GROUP, type Role } from "../rbac/binding.js";
import { checkPermission } from "../rbac/check-permission.js";
import { resourceOf } from "../rbac/known-resource.js";
import { mergeRules, type PolicyRule } from "../rbac/merge-rules.js";
import { manifestFile } from "./manifest-file.js";
import type { OutputFile, OutputInput } from "./output.js";
import type { RbacSettings } from "./settings.js";

const DEFAULT_ROLE_NAME = "manager-role";

interface Grant {
  /** Empty for a ClusterRole. */
  readonly namespace: string;
  readonly name: string;
  readonly rule: PolicyRule;
}

function grantOf({ value }: Marker<"rbac">, defaultName: string): Grant {
  const { groups = [], resources = [], resourceNames = [], urls = [], verbs, namespace = "", roleName } = value;
  const rule = { apiGroups: groups, resources, resourceNames, nonResourceURLs: urls, verbs };
  return { namespace, name: roleName || defaultName, rule };
}

function roleOf(grants: readonly [Grant, ...Grant[]]): Role {
  const [{ namespace, name }] = grants;
  const rules = mergeRules(grants.map(({ rule }) => rule));
  return {
    apiVersion: `${RBAC_GROUP}/v1`,
    kind: namespace === "" ? "ClusterRole" : "Role",
    metadata: namespace === "" ? { name } : { name, namespace },
    rules: rules.map((rule) => Object.fromEntries(Object.entries(rule).filter(([, list]) => list.length > 0))),
  };
}

export function rbacFiles(input: OutputInput<RbacSettings>): OutputFile[] {
  const markers = markersNamed(input.markers, "rbac");
  const own = input.crds.map(({ crd }) => resourceOf(crd));
  for (const marker of markers) checkPermission(marker, own, collectInto(input.diagnostics));
  const grants = markers.map((marker) => grantOf(marker, input.settings.roleName ?? DEFAULT_ROLE_NAME));
  const role = ({ namespace, name }: Grant): string => `${namespace} ${name}`;
  const roles = [...groupBy(sortedBy(grants, role), role).values()].map(roleOf);
  const { serviceAccount } = input.settings;
  const bindings = serviceAccount === undefined ? [] : roles.map((each) => bindingOf(each, serviceAccount));
  return manifestFile("role.yaml", [...roles, ...bindings], input);
}
