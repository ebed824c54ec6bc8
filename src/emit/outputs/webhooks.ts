// The mutating and the validating webhook configuration that the webhook markers describe.
import { type Marker, markersNamed } from "../../compiler/markers/marker.js";
import { collectInto, type DiagnosticReporter } from "../../core/diagnostic.js";
import { type JsonObject, showJson } from "../../core/json.js";
import { isDnsSubdomain } from "../../core/names.js";
import { groupBy, sortedBy } from "../../core/order.js";
import { INJECT_CA_ANNOTATION } from "../../schema/ca-injection.js";
import { resourceOf } from "../rbac/known-resource.js";
import { checkedWebhook } from "../webhooks/check-webhook.js";
import type { Webhook } from "../webhooks/webhook.js";
import { manifestFile } from "./manifest-file.js";
import type { OutputFile, OutputInput } from "./output.js";
import type { MarkerOutputSettings } from "./settings.js";

const CONFIGURATIONS = [
  { mutating: true, adjective: "mutating", kind: "MutatingWebhookConfiguration" },
  { mutating: false, adjective: "validating", kind: "ValidatingWebhookConfiguration" },
] as const;

interface MarkedWebhook {
  readonly marker: Marker;
  readonly webhook: Webhook;
}

function reportClash(
  message: string,
  fix: string,
  [first, second]: readonly [Marker, Marker],
  report: DiagnosticReporter,
): void {
  report("bad-webhook", { message, fix, at: second.at, related: [{ ...first.at, message: "the other one" }] });
}

function checkDistinctNames(webhooks: readonly MarkedWebhook[], adjective: string, report: DiagnosticReporter): void {
  for (const [name, [first, ...repeats]] of groupBy(webhooks, ({ webhook }) => webhook.name)) {
    for (const repeat of repeats)
      reportClash(
        `Two ${adjective} webhooks have the name ${name}.`,
        "Rename one of them.",
        [first.marker, repeat.marker],
        report,
      );
  }
}

/** Returns undefined if no marker names the configuration. */
function configurationName(
  markers: readonly Marker<"webhookConfiguration">[],
  adjective: string,
  report: DiagnosticReporter,
): string | undefined {
  const [first, ...others] = markers.filter(({ value }) => value.name);
  const name = first?.value.name;
  if (!first || name === undefined) return undefined;
  if (!isDnsSubdomain(name)) {
    const fix = "Use lower-case letters, digits, dashes and dots.";
    report("bad-webhook", { message: `${first.spelling} cannot have the name ${showJson(name)}.`, at: first.at, fix });
  }
  for (const other of others.filter(({ value }) => value.name !== name)) {
    const message = `The ${adjective} configuration is named both ${name} and ${other.value.name}.`;
    reportClash(message, "Keep one of the two markers.", [first, other], report);
  }
  return name;
}

export async function webhookFiles(input: OutputInput<MarkerOutputSettings>): Promise<OutputFile[]> {
  const report = collectInto(input.diagnostics);
  const { markers, injectCaFrom, release } = input;
  const own = input.crds.map(({ crd }) => resourceOf(crd));
  const annotations = injectCaFrom === undefined ? undefined : { [INJECT_CA_ANNOTATION]: injectCaFrom };
  const documents: JsonObject[] = [];
  for (const { mutating, adjective, kind } of CONFIGURATIONS) {
    const marked: MarkedWebhook[] = [];
    for (const marker of markersNamed(markers, "webhook").filter(({ value }) => value.mutating === mutating))
      marked.push({ marker, webhook: await checkedWebhook(marker, own, release, report) });
    checkDistinctNames(marked, adjective, report);
    const namings = markersNamed(markers, "webhookConfiguration").filter(({ value }) => value.mutating === mutating);
    const name = configurationName(namings, adjective, report) ?? `${adjective}-webhook-configuration`;
    const webhooks = sortedBy(marked, ({ webhook }) => webhook.name).map(({ webhook }) => webhook);
    if (webhooks.length > 0)
      documents.push({
        apiVersion: "admissionregistration.k8s.io/v1",
        kind,
        metadata: { name, annotations },
        webhooks,
      });
    for (const { spelling, at } of webhooks.length > 0 ? [] : namings)
      report("ineffective-marker", {
        message: `${spelling} has no effect, since there is no ${adjective} webhook.`,
        at,
      });
  }
  return manifestFile("manifests.yaml", documents, input);
}
