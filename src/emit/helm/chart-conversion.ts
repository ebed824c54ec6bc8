// Which kinds get `helm.conversion`, and what the chart loses if that has no webhook.
import { lossFindings } from "../../analysis/skew/data-loss.js";
import { type CompiledCrd, diagnosticsInTypes } from "../../compiler/compile.js";
import { TYPE_VOCABULARY } from "../../compiler/markers/vocabulary.js";
import { takesConversionSetting } from "../../compiler/merge/kinds/default-conversion.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import type { OutputInput } from "../outputs/output.js";
import type { HelmConversion, HelmSettings } from "../outputs/settings.js";

export function chartConversion({ resolved }: CompiledCrd, { conversion }: HelmSettings): HelmConversion | undefined {
  return takesConversionSetting(resolved) ? conversion : undefined;
}

/** The plain CRD was checked with its own conversion, which may be a webhook that the chart removes. */
export function chartLosses(compiled: CompiledCrd, { settings, acceptance }: OutputInput<HelmSettings>): Diagnostic[] {
  const conversion = chartConversion(compiled, settings);
  // With a `webhook`, the server refuses any other strategy. Without one, a template can only render None.
  if (!conversion || conversion.webhook) return [];
  const { crd, resolved } = compiled;
  const losses = lossFindings({ ...crd, spec: { ...crd.spec, conversion: undefined } }, TYPE_VOCABULARY);
  const fix = "outputs.helm.conversion has no webhook, so the chart has none. Give it one, or remove that setting.";
  return diagnosticsInTypes(losses, resolved, acceptance).map((each) => ({ ...each, fix }));
}
