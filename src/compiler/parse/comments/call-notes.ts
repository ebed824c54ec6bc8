// A call in a schema, such as `.max(63)`, is represented as a declaration that carries markers.
import type { Diagnostic } from "../../../core/diagnostic.js";
import type { Location } from "../../../core/location.js";
import type { Notes } from "../../markers/marker.js";
import type { MarkerName } from "../../markers/table.js";
import type { TS } from "../compiler.js";

/** A call, such as `.refine()`, whose effect cannot be put in the CRD. */
export interface UnreadCall {
  readonly message: string;
  readonly fix: string;
  readonly at: Location;
  /** Any of these tags on the value gives the server the same check. */
  readonly statedBy: readonly MarkerName[];
}

export interface CallNode extends TS.Node {
  readonly notes: Notes;
  readonly diagnostics: readonly Diagnostic[];
  readonly unread: readonly UnreadCall[];
}

export const isCallNode = (node: TS.Node): node is CallNode => "unread" in node;
