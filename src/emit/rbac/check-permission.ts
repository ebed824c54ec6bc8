// Mistakes in one RBAC marker: what the server would refuse, and what it would take though it allows nothing.
import { pathSegmentName } from "../../apiserver/admission/object-meta.js";
import type { Marker } from "../../compiler/markers/marker.js";
import { type RbacMarker, STANDARD_VERBS } from "../../compiler/markers/rows/rbac-and-webhooks.js";
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { showJson } from "../../core/json.js";
import { isDnsLabel } from "../../core/names.js";
import { nearMiss } from "../../core/suggest.js";
import type { KnownResource } from "./known-resource.js";
import { type Mistake, resourcesNamed, unmatchedNames } from "./unmatched-names.js";

/** kubebuilder grants these for every kind. Admission asks about `finalizers`, though no such endpoint exists. */
const SCAFFOLDED_SUBRESOURCES = ["status", "finalizers"];

function* serverErrors({
  groups,
  resources,
  resourceNames,
  urls,
  namespace,
  roleName,
}: RbacMarker): Generator<Mistake> {
  if (urls && (groups ?? resources ?? resourceNames?.length))
    yield ["has both urls and resources", "Give the urls a marker of their own."];
  if (urls && namespace) yield ["has urls, which a Role in a namespace cannot allow", "Leave out the namespace."];
  if (!urls && !resources) yield ["has neither resources nor urls", "Add resources, such as pods."];
  else if (!urls && !groups) yield ["has no groups", 'Add groups. The core group is "", or core.'];
  if (namespace && !isDnsLabel(namespace))
    yield [`cannot have the namespace ${showJson(namespace)}`, "Use lower-case letters, digits and dashes."];
  const nameRule = roleName && pathSegmentName(roleName, false);
  if (nameRule) yield [`cannot have the roleName ${showJson(roleName)}`, `A role's name is ${nameRule}.`];
}

/** An empty restriction is none, so the role would allow more than its author meant. */
function* emptyRestrictions({ namespace, resourceNames }: RbacMarker): Generator<Mistake> {
  if (namespace === "")
    yield [
      "has an empty namespace, which gives a ClusterRole",
      "Name the namespace, or leave it out to mean every one.",
    ];
  if (resourceNames?.length === 0)
    yield ["has empty resourceNames, which allows every name", "List the names, or leave it out to mean every one."];
}

/** A role takes `*` for a whole resource, for the part before a slash, and for the end of a URL. */
function* literalStars({ resources = [], resourceNames = [], urls = [] }: RbacMarker): Generator<Mistake> {
  for (const resource of resources.filter((each) => each.endsWith("/*")))
    yield [
      `names ${resource}, but a role has no wildcard for subresources`,
      'Name each subresource, as in pods/log. "*" alone is every resource with its subresources.',
    ];
  for (const name of resourceNames.filter((each) => /^[^/]*\*$/.test(each)))
    yield [
      `has the resource name ${name}, but a role has no wildcard for names`,
      "List the names, or leave resourceNames out.",
    ];
  for (const url of urls.filter((each) => !/^(?:\/[^*]*\**|\*)$/.test(each)))
    yield [
      `has the url ${showJson(url)}, which matches no path`,
      "Start it with a slash, and put a * only at its end.",
    ];
}

/** A request for a cluster-scoped resource has no namespace. A verb such as `use` may be asked about within one. */
function* outOfScope(
  { groups = [], resources = [], verbs, namespace }: RbacMarker,
  own: readonly KnownResource[],
): Generator<Mistake> {
  if (!namespace || !verbs.every((verb) => STANDARD_VERBS.includes(verb))) return;
  for (const resource of resources) {
    const named = resourcesNamed(groups, resource.split("/")[0] ?? "", own);
    if (named.length > 0 && named.every(({ crd }) => crd?.spec.scope === "Cluster"))
      yield [
        `names ${resource}, which is cluster-scoped, so a Role in a namespace does not allow it`,
        "Give it a marker without a namespace.",
      ];
  }
}

export function checkPermission(
  { value, spelling, at }: Marker<"rbac">,
  own: readonly KnownResource[],
  report: DiagnosticReporter,
): void {
  for (const [problem, fix] of serverErrors(value))
    report("bad-permission", { message: `${spelling} ${problem}.`, at, fix });
  const unmatched = unmatchedNames(value, own, SCAFFOLDED_SUBRESOURCES);
  const ineffective = [...unmatched, ...outOfScope(value, own), ...literalStars(value), ...emptyRestrictions(value)];
  for (const [problem, fix] of ineffective)
    report("ineffective-marker", { message: `${spelling} ${problem}.`, at, fix });
  for (const verb of value.verbs) {
    const meant = nearMiss(verb, STANDARD_VERBS);
    if (meant === undefined || meant === verb) continue;
    const message = `${spelling} has the verb ${showJson(verb)}. Did you mean ${meant}?`;
    report("misspelt-verb", { message, at, suggestion: { written: verb, meant } });
  }
}
