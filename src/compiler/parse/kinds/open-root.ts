// An index signature that a kind inherits, as from a client library's base class, opens its root to any field.
import { findMarker } from "../../markers/marker.js";
import { nameOf, ts } from "../compiler.js";
import { carriedMarkers } from "../expand/report.js";
import type { ParseRun } from "../run.js";
import { argumentOf, has, type TypeRef, type TypeShape } from "../shapes/shape.js";
import type { Declarations } from "./discover.js";

function writtenAs(ref: TypeRef): TypeRef {
  const next = "type" in ref ? ref.source : argumentOf(ref, ref.node)?.ref;
  return next ? writtenAs(next) : ref;
}

/**
 * Removes the root's index signature under `@preserveUnknownFields false`. Reports a root that is open without a
 * marker.
 */
export function closedRoot(run: ParseRun, declarations: Declarations, root: TypeShape): TypeShape {
  if (!has(root, "object") || !root.body.values) return root;
  const stated = findMarker(carriedMarkers(run, root.markerSources), "preserveUnknownFields");
  if (stated) return stated.value ? root : { ...root, body: { ...root.body, values: undefined, keys: undefined } };

  const { node } = writtenAs(root.body.values);
  const isOwn = ts.findAncestor(node, (each) => declarations.some((declaration) => declaration === each)) !== undefined;
  const values = run.shapes.shapeOf(root.body.values);
  if (!isOwn && has(values, "scalar") && values.body.name === "unknown") {
    run.report("open-root", {
      message: `${nameOf(declarations[0])} inherits an index signature, so the server keeps any unknown field at its root.`,
      at: run.sources.locate(declarations[0]),
      related: run.sources.has(node) ? [{ ...run.sources.locate(node), message: "the index signature" }] : [],
    });
  }
  return root;
}
