// The warning `version-loses-data`, of which a CRD gets one at most.
import { NAMED_PATHS } from "../../apiserver/admission/lost-fields.js";
import type { Terms } from "../../apiserver/check/terms.js";
import type { Finding } from "../../core/finding.js";
import { groupBy } from "../../core/order.js";
import type { Crd } from "../../schema/crd.js";
import { findSkew, showSkewPath, type Skew } from "./find-skew.js";

/** A clause about paths that have the same effect in the same version. */
export function describeSkew(skews: readonly [Skew, ...Skew[]]): string {
  const [{ effect, version, storageVersion }] = skews;
  const paths = skews.map(showSkewPath).join(", ");
  if (effect === "dropped") return `a write through ${version} drops ${paths}, which ${storageVersion} does not store`;
  if (effect === "erased") return `a write through ${version} erases ${paths}, which ${storageVersion} stores`;
  return skews
    .map(
      (each) =>
        `${showSkewPath(each)} is ${each.types?.served} in ${version} but ${each.types?.stored} in ${storageVersion}`,
    )
    .join("; ");
}

export function skewWarnings(crd: Crd, terms: Terms): Finding[] {
  const skews = findSkew(crd);
  const [first] = skews;
  if (!first) return [];
  const { kind } = crd.spec.names;
  const named = groupBy(skews.slice(0, NAMED_PATHS), ({ effect, version }) => `${effect} ${version}`);
  const clauses = [...named.values()].map(describeSkew).join("; ");
  const unnamed = skews.length - NAMED_PATHS;
  const more = unnamed > 0 ? `; and ${unnamed} more` : "";
  const fix = terms.either({
    file: "Add a webhook in spec.conversion, give the versions the same fields, or stop serving one.",
    types: `Set conversion in crdgen.yaml to a webhook, give the versions the same fields, or mark one @unserved. "crdgen explain ${kind}" lists every path.`,
  });
  const message = `No webhook converts the versions of ${kind}, so data is lost: ${clauses}${more}.`;
  return [{ code: "version-loses-data", at: first.at, path: first.path, message, fix }];
}
