import { DiagnosticError } from "../../core/diagnostic.js";
import { sameJson } from "../../core/json.js";
import { groupBy } from "../../core/order.js";
import type { Crd } from "../../schema/crd.js";
import type { LoadedCrd } from "../inputs/load-crds.js";

/** One CRD for each kind. A CRD may be given twice, but two that differ are an error. */
export function distinctCrds(loaded: readonly LoadedCrd[]): Crd[] {
  const byKind = groupBy(loaded, ({ crd }) => `${crd.spec.group}/${crd.spec.names.kind}`);
  return [...byKind.values()].map(([first, ...others]) => {
    const different = others.find(({ crd }) => !sameJson(crd.spec, first.crd.spec));
    if (!different) return first.crd;
    const { group, names } = first.crd.spec;
    throw new DiagnosticError("ambiguous-kind", {
      message: `Two CRDs that differ define ${names.kind} in ${group}.`,
      at: different.locate([]),
      related: [{ ...first.locate([]), message: "The other one is here." }],
    });
  });
}
