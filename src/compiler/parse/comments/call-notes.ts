// A call in a schema, such as `.max(63)`, stands where a declaration with a comment would.
import type { Diagnostic } from "../../../core/diagnostic.js";
import type { Location } from "../../../core/location.js";
import type { Notes } from "../../markers/marker.js";
import type { MarkerName } from "../../markers/table.js";
import type { TS } from "../compiler.js";

/** What a call does that the CRD would not. */
export interface UnreadCall {
  readonly message: string;
  readonly fix: string;
  readonly at: Location;
  /** One of these tags on the value says the same to the server. */
  readonly statedBy: readonly MarkerName[];
}

export interface CallNode extends TS.Node {
  readonly notes: Notes;
  readonly diagnostics: readonly Diagnostic[];
  readonly unread: readonly UnreadCall[];
}

export const isCallNode = (node: TS.Node): node is CallNode => "unread" in node;
