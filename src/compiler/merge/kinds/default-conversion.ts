// The `conversion` setting. A webhook's address belongs to a deployment and not to a type, so it need not be a marker.
import { type DocumentPath, startsWith } from "../../../core/path.js";
import type { Conversion } from "../../../schema/crd.js";
import type { KindFact, ResolvedCrd } from "../../model/resolved.js";

const CONVERSION = ["spec", "conversion"];

const conversionOf = ({ facts }: ResolvedCrd): KindFact | undefined =>
  facts.find(({ path }) => startsWith(path, CONVERSION));

/** Gives the setting to a kind that has several versions and no `@conversion`. */
export function withDefaultConversion(crd: ResolvedCrd, value: Conversion | undefined): ResolvedCrd {
  if (value === undefined || crd.versions.length < 2 || conversionOf(crd)) return crd;
  const path = CONVERSION;
  const fact: KindFact = { value, at: crd.kind.at, entries: [{ path, value }], path, merge: "agree", implied: true };
  return { ...crd, facts: [...crd.facts, fact] };
}

/** Whether the value at this path of the CRD comes from the setting, and so from no line of the sources. */
export function isFromConversionSetting(crd: ResolvedCrd, path: DocumentPath): boolean {
  return startsWith(path, CONVERSION) && conversionOf(crd)?.implied === true;
}
