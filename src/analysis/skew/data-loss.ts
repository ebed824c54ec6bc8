// `version-loses-data`. Each path is a separate finding, so that it can be accepted alone. Unaccepted ones are shown as
// one.
import { NAMED_PATHS } from "../../apiserver/admission/lost-fields.js";
import type { Vocabulary } from "../../apiserver/check/vocabulary.js";
import { groupBy } from "../../core/order.js";
import type { Crd } from "../../schema/crd.js";
import type { CrdFinding } from "../crd-finding.js";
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

function lossFinding(kind: string | undefined, skews: readonly [Skew, ...Skew[]], vocabulary: Vocabulary): CrdFinding {
  const [first] = skews;
  const named = groupBy(skews.slice(0, NAMED_PATHS), ({ effect, version }) => `${effect} ${version}`);
  const clauses = [...named.values()].map(describeSkew).join("; ");
  const unnamed = skews.length - NAMED_PATHS;
  const more = unnamed > 0 ? `; and ${unnamed} more` : "";
  const listing = unnamed > 0 ? ` "crdgen explain ${kind}" lists every path.` : "";
  const fix = vocabulary.either({
    file: "Add a webhook in spec.conversion, give the versions the same fields, or stop serving one.",
    types: `Set conversion in crdgen.yaml to a webhook, or to external if a later step adds one. Or give the versions the same fields, or mark one @unserved.${listing}`,
  });
  const message = `No webhook converts the versions of ${kind}, so data is lost: ${clauses}${more}.`;
  const { at, path, version } = first;
  return { code: "version-loses-data", at, kind, version, path, message, fix, skew: first };
}

export function lossFindings(crd: Crd, vocabulary: Vocabulary): CrdFinding[] {
  return findSkew(crd).map((skew) => lossFinding(crd.spec.names.kind, [skew], vocabulary));
}

/** `findings` are those of one CRD. */
export function withLossesAsOne(findings: readonly CrdFinding[], vocabulary: Vocabulary): CrdFinding[] {
  const [first, ...rest] = findings.flatMap(({ skew }) => skew ?? []);
  const others = findings.filter(({ skew }) => !skew);
  return first ? [...others, lossFinding(findings[0]?.kind, [first, ...rest], vocabulary)] : others;
}
