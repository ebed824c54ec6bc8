// How places and values are shown in a report.
import { excerpt } from "../../core/excerpt.js";
import { type FieldPath, showPath } from "../../core/path.js";
import { placeInCrd, showPlace } from "../verify/crd-place.js";
import { FLAKE_LIMITS } from "./limits.js";

/** Inside a CRD's schema it shows the version, field and keyword, as `verify` does. Elsewhere it shows the path. */
export function showDocumentPlace(path: FieldPath): string {
  const place = placeInCrd(path);
  return place.keyword ? showPlace(place) : showPath(path);
}

export const isTooWide = (value: string): boolean => value.length > FLAKE_LIMITS.valueWidth;

/** As in `[cluster-api] in 27 runs, absent in 23`. */
export function showCounts(values: readonly { readonly value: string; readonly runs: number }[]): string {
  const { valuesShown, valueWidth } = FLAKE_LIMITS;
  const counts = values.slice(0, valuesShown).map(({ value, runs }, index) => {
    const unit = runs === 1 ? " run" : " runs";
    return `${excerpt(value, valueWidth)} in ${runs}${index === 0 ? unit : ""}`;
  });
  return [...counts, ...(values.length > valuesShown ? [`and ${values.length - valuesShown} more`] : [])].join(", ");
}
