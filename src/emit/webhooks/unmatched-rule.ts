// Finds names in a webhook's rule that match no request, so that the webhook would silently never be called for them.
import { showJson } from "../../core/json.js";
import { isDnsLabel } from "../../core/names.js";
import type { Crd } from "../../schema/crd.js";
import { BUILT_IN_RESOURCES } from "../rbac/built-in-resources.js";
import type { KnownResource } from "../rbac/known-resource.js";
import { type Mistake, resourcesNamed, unmatchedNames } from "../rbac/unmatched-names.js";
import type { WebhookRule } from "./webhook.js";

/** The operations that admission sees, by subresource. The empty name is the resource itself. */
const OPERATIONS = new Map<string, readonly string[]>([
  ["", ["CREATE", "UPDATE", "DELETE"]],
  ...["status", "scale", "ephemeralcontainers", "resize"].map((name) => [name, ["UPDATE"]] as const),
  ...["binding", "eviction", "token"].map((name) => [name, ["CREATE"]] as const),
  ...["attach", "exec", "portforward", "proxy"].map((name) => [name, ["CONNECT"]] as const),
]);

/** Unless the policy is Exact, the server converts a request to a version that the webhook names, so one is enough. */
function* wrongVersions(versions: readonly string[], isExact: boolean, { spec }: Crd): Generator<Mistake> {
  if (versions.includes("*")) return;
  const served = spec.versions.filter((each) => each.served).map(({ name }) => name);
  const matching = spec.versions.filter((each) => each.served || (each.storage && !isExact)).map(({ name }) => name);
  const wrong = versions.filter((version) => !matching.includes(version));
  const isMissed = isExact ? served.some((name) => !versions.includes(name)) : wrong.length === versions.length;
  if (wrong.length === 0 || !isMissed) return;
  const fix = served.length > 0 ? `Choose from ${served.join(", ")}.` : "Serve a version, or remove the marker.";
  yield [`names the version ${wrong.join(", ")}, in which ${spec.names.plural} are not served`, fix];
}

/** With `resources: "*"` on the project's own groups, it is enough that one of their kinds has the version. */
function wrongForAll(
  groups: readonly string[],
  versions: readonly string[],
  isExact: boolean,
  own: readonly KnownResource[],
): Mistake[] {
  if (!groups.every((group) => own.some((each) => each.group === group))) return [];
  const crds = own.flatMap(({ group, crd }) => (crd && groups.includes(group) ? [crd] : []));
  const mistakes = crds.flatMap((crd) => [...wrongVersions(versions, isExact, crd)]);
  return mistakes.length === crds.length ? mistakes.slice(0, 1) : [];
}

/** `isExact` says that the webhook's `matchPolicy` is Exact. */
export function* unmatchedRule(rule: WebhookRule, isExact: boolean, own: readonly KnownResource[]): Generator<Mistake> {
  const { apiGroups: groups, apiVersions: versions, resources, operations: verbs } = rule;
  yield* unmatchedNames({ groups, resources }, own, []);
  const impossible = versions.filter((each) => each !== "*" && !isDnsLabel(each));
  for (const version of impossible)
    yield [
      `names the version ${showJson(version)}, which cannot exist`,
      "Write a version without its group, as in v1.",
    ];
  for (const resource of resources) {
    const [name = "", subresource = ""] = resource.split("/");
    const named = resourcesNamed(groups, name, [...own, ...BUILT_IN_RESOURCES]);
    for (const { crd } of named) if (crd && impossible.length === 0) yield* wrongVersions(versions, isExact, crd);
    if (name === "*" && impossible.length === 0) yield* wrongForAll(groups, versions, isExact, own);
    const operations = named.length > 0 ? OPERATIONS.get(subresource) : undefined;
    if (operations && !verbs.some((verb) => verb === "*" || operations.includes(verb)))
      yield [
        `names ${resource}, which no ${verbs.join(" or ").toLowerCase()} reaches`,
        `Add the verb ${operations.join(" or ").toLowerCase()}.`,
      ];
  }
}
