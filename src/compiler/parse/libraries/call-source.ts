import type { Diagnostic } from "../../../core/diagnostic.js";
import type { Notes } from "../../markers/marker.js";
import type { CallNode, UnreadCall } from "../comments/call-notes.js";
import type { TS } from "../compiler.js";
import type { MarkerSource } from "../shapes/shape.js";

/** A marker source for a call. The node is copied, so that each use of a helper function has its own. */
export function markerSourceOf(
  node: TS.Node,
  notes: Notes,
  diagnostics: readonly Diagnostic[],
  unread: readonly UnreadCall[],
): MarkerSource {
  const declaration: CallNode = Object.assign(Object.create(node) as TS.Node, { notes, diagnostics, unread });
  return { declaration, role: "names", args: [] };
}
