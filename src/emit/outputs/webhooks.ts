// The mutating and the validating webhook configuration that the webhook markers describe.
import { type Marker, markersNamed } from "../../compiler/markers/marker.js";
import { collectInto, type DiagnosticReporter } from "../../core/diagnostic.js";
import { type JsonObject, showJson } from "../../core/json.js";
import { isDnsSubdomain } from "../../core/names.js";
import { groupBy, sortedBy } from "../../core/order.js";
import { resourceOf } from "../rbac/known-resource.js";
import { checkWebhook } from "../webhooks/check-webhook.js";
import { webhookOf } from "../webhooks/webhook.js";
import { manifestFile } from "./manifest-file.js";
import type { OutputFile, OutputInput } from "./output.js";
import type { MarkerOutputSettings } from "./settings.js";

const CONFIGURATIONS = [
  { mutating: true, adjective: "mutating", kind: "MutatingWebhookConfiguration" },
  { mutating: false, adjective: "validating", kind: "ValidatingWebhookConfiguration" },
] as const;

function reportClash(
  message: string,
  fix: string,
  [first, second]: readonly [Marker, Marker],
  report: DiagnosticReporter,
): void {
  report("bad-webhook", { message, fix, at: second.at, related: [{ ...first.at, message: "the other one" }] });
}

function checkDistinctNames(
  webhooks: readonly Marker<"webhook">[],
  adjective: string,
  report: DiagnosticReporter,
): void {
  for (const [name, [first, ...repeats]] of groupBy(webhooks, ({ value }) => value.name)) {
    for (const repeat of repeats)
      reportClash(`Two ${adjective} webhooks have the name ${name}.`, "Rename one of them.", [first, repeat], report);
  }
}

/** Gives nothing if no marker names the configuration. */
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

export function webhookFiles(input: OutputInput<MarkerOutputSettings>): OutputFile[] {
  const report = collectInto(input.diagnostics);
  const { markers } = input;
  const own = input.crds.map(({ crd }) => resourceOf(crd));
  const documents = CONFIGURATIONS.flatMap(({ mutating, adjective, kind }): JsonObject[] => {
    const webhooks = markersNamed(markers, "webhook").filter(({ value }) => value.mutating === mutating);
    const namings = markersNamed(markers, "webhookConfiguration").filter(({ value }) => value.mutating === mutating);
    for (const webhook of webhooks) checkWebhook(webhook, own, report);
    checkDistinctNames(webhooks, adjective, report);
    const name = configurationName(namings, adjective, report) ?? `${adjective}-webhook-configuration`;
    if (webhooks.length === 0) {
      for (const { spelling, at } of namings)
        report("ineffective-marker", {
          message: `${spelling} has no effect, since there is no ${adjective} webhook.`,
          at,
        });
      return [];
    }
    const sorted = sortedBy(webhooks, ({ value }) => value.name).map(({ value }) => webhookOf(value));
    return [{ apiVersion: "admissionregistration.k8s.io/v1", kind, metadata: { name }, webhooks: sorted }];
  });
  return manifestFile("manifests.yaml", documents, input);
}
