// Which kinds get `helm.conversion`, and what the chart loses if that has no webhook.
import { reviewCrd } from "../../analysis/review-crd.js";
import type { CompiledCrd } from "../../compiler/compile.js";
import { TYPE_TERMS } from "../../compiler/markers/terms.js";
import { locateInSources } from "../../compiler/merge/locate.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { locateFindings } from "../../core/finding.js";
import { startsWith } from "../../core/path.js";
import type { HelmConversion, HelmSettings } from "../outputs/settings.js";

/** It applies where the plain setting does: to a kind that has several versions and no `@conversion`. */
export function chartConversion({ resolved }: CompiledCrd, { conversion }: HelmSettings): HelmConversion | undefined {
  const hasOwn = resolved.facts.some(({ path, implied }) => !implied && startsWith(path, ["spec", "conversion"]));
  return resolved.versions.length > 1 && !hasOwn ? conversion : undefined;
}

/** The plain CRD was judged with its own conversion, which may be a webhook that the chart takes away. */
export async function chartLosses(compiled: CompiledCrd, settings: HelmSettings): Promise<Diagnostic[]> {
  const conversion = chartConversion(compiled, settings);
  // With a `webhook`, the server refuses any other strategy. Without one, a template can only render None.
  if (!conversion || conversion.webhook) return [];
  const { crd, resolved } = compiled;
  const findings = await reviewCrd({ ...crd, spec: { ...crd.spec, conversion: undefined } }, TYPE_TERMS);
  const fix = "outputs.helm.conversion has no webhook, so the chart has none. Give it one, or remove that setting.";
  const losses = findings.filter(({ code }) => code === "version-loses-data").map((each) => ({ ...each, fix }));
  return locateFindings(losses, (path) => locateInSources(resolved, path));
}
