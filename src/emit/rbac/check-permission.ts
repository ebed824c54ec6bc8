// Mistakes in one RBAC marker: what the server would refuse, and what it would take though it allows nothing.
import { pathSegmentName } from "../../apiserver/admission/object-meta.js";
import type { Marker } from "../../compiler/markers/marker.js";
import type { RbacMarker } from "../../compiler/markers/rows/rbac-and-webhooks.js";
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { showJson } from "../../core/json.js";
import { isDnsLabel, isDnsSubdomain } from "../../core/names.js";
import { nearMiss } from "../../core/suggest.js";

/** The end of a sentence that starts with the marker's name, and a fix. */
export type Mistake = readonly [problem: string, fix: string];

const STANDARD_VERBS = ["get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"];

function* refusals({ groups, resources, resourceNames, urls, namespace, roleName }: RbacMarker): Generator<Mistake> {
  if (urls && (groups ?? resources ?? resourceNames))
    yield ["has both urls and resources", "Give the urls a marker of their own."];
  if (urls && namespace) yield ["has urls, which a Role in a namespace cannot allow", "Leave out the namespace."];
  if (!urls && !resources) yield ["has neither resources nor urls", "Add resources, such as pods."];
  else if (!urls && !groups) yield ["has no groups", 'Add groups. The core group is "", or core.'];
  if (namespace && !isDnsLabel(namespace))
    yield [`cannot have the namespace ${showJson(namespace)}`, "Use lower-case letters, digits and dashes."];
  const nameRule = roleName && pathSegmentName(roleName, false);
  if (nameRule) yield [`cannot have the roleName ${showJson(roleName)}`, `A role's name is ${nameRule}.`];
}

/** The server takes any text in these lists, so a name that nothing can have would fail only when the operator runs. */
export function* unmatchableNames({
  groups = [],
  resources = [],
}: Pick<RbacMarker, "groups" | "resources">): Generator<Mistake> {
  for (const group of groups.filter((each) => each !== "" && each !== "*" && !isDnsSubdomain(each)))
    yield [
      `names the group ${showJson(group)}, which cannot exist`,
      'Write a group without its version, as in apps. The core group is "".',
    ];
  for (const resource of resources.filter((each) => !/^(?:\*|[a-z\d.-]+)(?:\/.+)?$/.test(each)))
    yield [
      `names the resource ${showJson(resource)}, which cannot exist`,
      "Write a plural in lower case, as in deployments.",
    ];
}

export function checkPermission({ value, spelling, at }: Marker<"rbac">, report: DiagnosticReporter): void {
  for (const [problem, fix] of refusals(value))
    report("bad-permission", { message: `${spelling} ${problem}.`, at, fix });
  for (const [problem, fix] of unmatchableNames(value))
    report("ineffective-marker", { message: `${spelling} ${problem}.`, at, fix });
  for (const verb of value.verbs) {
    const meant = nearMiss(verb, STANDARD_VERBS);
    if (meant === undefined || meant === verb) continue;
    report("misspelt-verb", { message: `${spelling} has the verb ${showJson(verb)}. Did you mean ${meant}?`, at });
  }
}
