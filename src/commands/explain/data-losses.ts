// Every path at which the versions of a kind lose data, of which the error names only the first few.
import { describeSkew } from "../../analysis/skew/data-loss.js";
import { findSkew } from "../../analysis/skew/find-skew.js";
import { isConvertedExternally } from "../../compiler/merge/kinds/default-conversion.js";
import { locateInSources } from "../../compiler/merge/locate.js";
import { toDocument } from "../../compiler/merge/to-document.js";
import type { ResolvedCrd } from "../../compiler/model/resolved.js";
import { type FieldPath, showPath, startsWith } from "../../core/path.js";
import type { ExplainedDataLoss } from "./explanation.js";

/** The losses at or beneath `field`, and that of an object which is lost with the field in it. */
export function dataLossesAt(crd: ResolvedCrd, field: FieldPath): ExplainedDataLoss[] {
  if (isConvertedExternally(crd)) return [];
  return findSkew(toDocument(crd))
    .filter(({ path }) => startsWith(path, field) || startsWith(field, path))
    .map((skew) => ({
      path: showPath(skew.path),
      effect: skew.effect,
      version: skew.version,
      storageVersion: skew.storageVersion,
      message: describeSkew([skew]),
      ...locateInSources(crd, skew.at),
    }));
}
