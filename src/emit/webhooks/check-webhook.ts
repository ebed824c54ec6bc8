// Mistakes in one webhook marker: what the server would refuse, and arguments that have no effect.
import { checkAddress, checkReviewVersions } from "../../apiserver/check/crd-rules/conversion.js";
import type { Marker } from "../../compiler/markers/marker.js";
import type { WebhookMarker } from "../../compiler/markers/rows/rbac-and-webhooks.js";
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import type { Reporter } from "../../core/finding.js";
import { showJson } from "../../core/json.js";
import { isDnsSubdomain } from "../../core/names.js";
import type { KnownResource } from "../rbac/known-resource.js";
import type { Mistake } from "../rbac/unmatched-names.js";
import { unmatchedRule } from "./unmatched-rule.js";
import { clientConfigOf } from "./webhook.js";

/** The server reads the list from left to right, and so lets some overlaps pass. These are the ones that it refuses. */
function* resourceOverlaps(resources: readonly string[]): Generator<readonly [wildcard: string, covered: string]> {
  const other = resources.find((_, index) => index !== resources.indexOf("*/*"));
  if (resources.includes("*/*") && other !== undefined) {
    yield ["*/*", other];
    return;
  }
  const lastPlain = resources.findLast((each) => !each.includes("/"));
  if (resources.includes("*") && lastPlain !== undefined && lastPlain !== "*") yield ["*", lastPlain];
  for (const [index, each] of resources.entries()) {
    const [, resource, subresource] = /^(.*?)\/(.*)$/.exec(each) ?? [];
    const wildcards = resource === undefined ? [] : [`${resource}/*`, `*/${subresource}`];
    const wildcard = resources.slice(0, index).find((earlier) => wildcards.includes(earlier));
    if (wildcard !== undefined) yield [wildcard, each];
  }
}

function* refusals(webhook: WebhookMarker): Generator<Mistake> {
  const { name, path, url } = webhook;
  if (!isDnsSubdomain(name) || name.split(".").length < 3)
    yield [
      `cannot have the name ${showJson(name)}`,
      "Use a domain of three or more parts in lower case, such as vkite.example.com.",
    ];
  if (!path === !url)
    yield [`has ${url ? "both a path and" : "neither a path nor"} a url`, "Give exactly one of them."];
  for (const key of ["groups", "versions", "verbs"] as const) {
    if (webhook[key].length > 1 && webhook[key].includes("*")) yield [`has other ${key} beside *`, "Leave them out."];
  }
  for (const [wildcard, covered] of resourceOverlaps(webhook.resources))
    yield [`has the resource ${covered} beside ${wildcard}, which covers it`, "Leave it out."];
}

function* ineffectiveArguments(webhook: WebhookMarker): Generator<Mistake> {
  if (!webhook.mutating && webhook.reinvocationPolicy)
    yield ["has a reinvocationPolicy, which only a mutating webhook can have", "Leave it out."];
  for (const key of ["serviceName", "serviceNamespace", "servicePort"] as const) {
    if (webhook.url && webhook[key])
      yield [`has a ${key}, which has no effect beside a url`, "Leave it out, or give a path."];
  }
}

export function checkWebhook(
  { value, spelling, at }: Marker<"webhook">,
  own: readonly KnownResource[],
  report: DiagnosticReporter,
): void {
  for (const [problem, fix] of refusals(value)) report("bad-webhook", { message: `${spelling} ${problem}.`, at, fix });
  for (const [problem, fix] of [...ineffectiveArguments(value), ...unmatchedRule(value, own)])
    report("ineffective-marker", { message: `${spelling} ${problem}.`, at, fix });
  const reportAtMarker: Reporter = (_code, { message, fix }) => report("bad-webhook", { message, at, fix });
  checkAddress(clientConfigOf(value), reportAtMarker);
  checkReviewVersions(value.admissionReviewVersions, "admissionReviewVersions", reportAtMarker);
}
