// `conversion: external` says that a later step adds the webhook which a CRD lacks.
import { EXTERNAL } from "../../core/conversion-setting.js";
import type { Conversion, Crd } from "../../schema/crd.js";

/** A CRD's `spec.conversion`, or `"external"` if a later step, such as a kustomize patch, adds the webhook. */
export type ConversionSetting = Conversion | "external";

/** The setting applies to a kind that has several versions and no conversion of its own. */
function awaitsWebhook({ spec }: Crd, setting: ConversionSetting | undefined): boolean {
  return setting === EXTERNAL && spec.versions.length > 1 && spec.conversion === undefined;
}

/** The CRD with a placeholder for the webhook that `conversion: external` promises. */
export function withPromisedWebhook(crd: Crd, setting: ConversionSetting | undefined): Crd {
  return awaitsWebhook(crd, setting) ? { ...crd, spec: { ...crd.spec, conversion: { strategy: "Webhook" } } } : crd;
}
