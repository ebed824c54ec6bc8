// A call that crdgen cannot translate, such as `.refine()`, is an error unless a tag states the same check. Each tag
// covers one call, on the same value or on a list or map of such values, up to the nearest field.
import type { Location } from "../../../core/location.js";
import type { FieldPath } from "../../../core/path.js";
import type { Marker } from "../../markers/marker.js";
import { isCallNode, type UnreadCall } from "../comments/call-notes.js";
import type { TS } from "../compiler.js";
import type { ParseRun } from "../run.js";
import type { MarkerSource } from "../shapes/shape.js";

interface Pending {
  readonly call: UnreadCall;
  /** The length of the value's path. */
  readonly depth: number;
  /** The declarations that contain the value. An `@allow` on any of them counts. */
  readonly declarations: TS.Node[];
}

export class UnreadCalls {
  private pending: Pending[] = [];

  constructor(private readonly run: ParseRun) {}

  /** A position in the pending list, which separates the calls met so far from later ones. */
  get start(): number {
    return this.pending.length;
  }

  /** Collects the unread calls of a value whose expansion began at `start`, and removes those that its tags cover. */
  pass(start: number, markerSources: readonly MarkerSource[], { length: depth }: FieldPath): void {
    if (start === this.start && !markerSources.some(({ declaration }) => isCallNode(declaration))) return;
    // A rule in `.meta()` covers calls anywhere in its chain, also later ones.
    let ofChain: Marker[] = [];
    for (const { declaration, role } of markerSources) {
      const markers = role === "untraced" || role === "dropped" ? [] : this.run.notes.peek(declaration).notes.markers;
      if (isCallNode(declaration)) {
        this.pending.push(...declaration.unread.map((call) => ({ call, depth, declarations: [] })));
        ofChain.push(...markers.filter(({ name }) => name === "rule"));
        continue;
      }
      this.removeCovered(start, [...ofChain, ...markers], depth);
      ofChain = [];
      for (const { declarations } of this.pending.slice(start)) declarations.push(declaration);
    }
    this.removeCovered(start, ofChain, depth);
  }

  /** Reports the calls since `start` that the field's own markers do not cover. */
  report(start: number, markers: readonly Marker[], field: Location, path: FieldPath): void {
    if (start === this.start) return;
    this.removeCovered(start, markers, path.length);
    const { sources, report } = this.run;
    for (const { call, declarations } of this.pending.splice(start)) {
      const places = [...declarations.filter((each) => sources.has(each)).map((each) => sources.locate(each)), field];
      const { message, fix, at } = call;
      const others = places.filter(({ file, line }) => file !== at.file || line !== at.line);
      report("schema-value-unread", {
        message,
        fix,
        at,
        path,
        related: others.map((each) => ({ ...each, message: "used here" })),
      });
    }
  }

  /** A rule can cover a call on a nested value. Any other tag covers only a call on its own value. */
  private removeCovered(start: number, markers: readonly Marker[], ownDepth: number): void {
    for (const { name, through } of markers) {
      const isCovered = ({ call, depth }: Pending, index: number): boolean =>
        index >= start && call.statedBy.includes(name) && (name === "rule" || depth === ownDepth + through.length);
      const index = this.pending.findIndex(isCovered);
      if (index !== -1) this.pending.splice(index, 1);
    }
  }
}
