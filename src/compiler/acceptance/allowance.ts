// What an `@allow` covers.
import { contains, type Location } from "../../core/location.js";

/** The text of a declaration with its comments, or of a comment alone. */
export interface Extent {
  readonly span: Location;
  /** The declarations within it, which have their own `@allow`. */
  readonly holes: readonly Location[];
}

export interface Allowance extends Extent {
  /** The code as it is written, which may be invalid. */
  readonly code: string;
  /** The place of the tag. */
  readonly at: Location;
}

export function covers({ span, holes }: Extent, place: Location): boolean {
  return contains(span, place) && !holes.some((hole) => contains(hole, place));
}
