// Mistakes in one webhook marker: what the server would refuse, and arguments that have no effect.
import { checkAddress, checkReviewVersions } from "../../apiserver/check/crd-rules/conversion.js";
import type { Marker } from "../../compiler/markers/marker.js";
import type { WebhookMarker } from "../../compiler/markers/rows/rbac-and-webhooks.js";
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import type { Reporter } from "../../core/finding.js";
import type { Release } from "../../core/release.js";
import type { KnownResource } from "../rbac/known-resource.js";
import type { Mistake } from "../rbac/unmatched-names.js";
import { patched } from "./patch.js";
import { serverErrors } from "./server-errors.js";
import { unmatchedRule } from "./unmatched-rule.js";
import { type Webhook, webhookOf } from "./webhook.js";

function* ineffectiveArguments(webhook: WebhookMarker): Generator<Mistake> {
  if (!webhook.mutating && webhook.reinvocationPolicy)
    yield ["has a reinvocationPolicy, which only a mutating webhook can have", "Leave it out."];
  for (const key of ["serviceName", "serviceNamespace", "servicePort"] as const) {
    if (webhook.url && webhook[key])
      yield [`has a ${key}, which has no effect beside a url`, "Leave it out, or give a path."];
  }
}

/** Returns the marker's webhook, with its patch applied. */
export async function checkedWebhook(
  { value, spelling, at }: Marker<"webhook">,
  own: readonly KnownResource[],
  release: Release,
  report: DiagnosticReporter,
): Promise<Webhook> {
  const reportInPatch: Reporter = (_code, { message, fix }) =>
    report("bad-webhook", { message: `In the patch of ${spelling}: ${message}`, at, fix });
  const webhook = value.patch
    ? patched(webhookOf(value), value.patch, value.mutating, reportInPatch)
    : webhookOf(value);

  const refused = [...serverErrors(webhook)];
  if (!value.path === !value.url)
    refused.push([`has ${value.url ? "both a path and" : "neither a path nor"} a url`, "Give exactly one of them."]);
  for (const [problem, fix] of refused) report("bad-webhook", { message: `${spelling} ${problem}.`, at, fix });
  const unmatched = webhook.rules.flatMap((rule) => [...unmatchedRule(rule, webhook.matchPolicy === "Exact", own)]);
  for (const [problem, fix] of [...ineffectiveArguments(value), ...unmatched])
    report("ineffective-marker", { message: `${spelling} ${problem}.`, at, fix });
  const reportAtMarker: Reporter = (_code, { message, fix }) => report("bad-webhook", { message, at, fix });
  checkAddress(webhook.clientConfig, reportAtMarker, release);
  checkReviewVersions(webhook.admissionReviewVersions, "admissionReviewVersions", reportAtMarker);

  for (const { name, expression } of webhook.matchConditions ?? []) {
    // Most runs do without the CEL engine.
    const { matchConditionFindings } = await import("../../apiserver/cel/match-condition.js");
    for (const { code, message, fix } of matchConditionFindings(name, expression, release))
      report(code, { message, at, fix });
  }
  return webhook;
}
