// The `conversion` setting. A webhook's address belongs to a deployment and not to a type, so it need not be a marker.
import type { ConversionSetting } from "../../../analysis/skew/external-conversion.js";
import { EXTERNAL } from "../../../core/conversion-setting.js";
import { type DocumentPath, startsWith } from "../../../core/path.js";
import type { KindFact, ResolvedCrd } from "../../model/resolved.js";

const CONVERSION = ["spec", "conversion"];

const conversionOf = ({ facts }: ResolvedCrd): KindFact | undefined =>
  facts.find(({ path }) => startsWith(path, CONVERSION));

/** The setting is for a kind that has several versions and no `@conversion`. */
export function takesConversionSetting(crd: ResolvedCrd): boolean {
  return crd.versions.length > 1 && conversionOf(crd)?.implied !== false;
}

export function isConvertedExternally(crd: ResolvedCrd): boolean {
  return conversionOf(crd)?.value === EXTERNAL;
}

export function withDefaultConversion(crd: ResolvedCrd, value: ConversionSetting | undefined): ResolvedCrd {
  if (value === undefined || !takesConversionSetting(crd)) return crd;
  const path = CONVERSION;
  const entry = { path, value: value === EXTERNAL ? undefined : value };
  const fact: KindFact = { value, at: crd.kind.at, entries: [entry], path, merge: "agree", implied: true };
  return { ...crd, facts: [...crd.facts, fact] };
}

/** Whether the value at this path of the CRD comes from the setting, and so has no source location. */
export function isFromConversionSetting(crd: ResolvedCrd, path: DocumentPath): boolean {
  return startsWith(path, CONVERSION) && conversionOf(crd)?.implied === true;
}
