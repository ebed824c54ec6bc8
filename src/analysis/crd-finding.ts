import type { Finding } from "../core/finding.js";
import type { Subject } from "./diff/acceptance.js";
import type { Skew } from "./skew/find-skew.js";

/** A finding about a CRD, with all that an entry of `accept` can name. */
export interface CrdFinding extends Finding, Subject {
  /** Set on a loss of data between versions. */
  readonly skew?: Skew;
}
