import { findMarker } from "../../markers/marker.js";
import type { ApiKind } from "../../model/api.js";
import type { Expander } from "../expand/expander.js";
import type { ParseRun } from "../run.js";
import { type Declarations, kindMarkersOf, shapeOfKind } from "./discover.js";
import { exportedNameOf } from "./exported-name.js";
import { identityOf } from "./identity.js";
import { closedRoot } from "./open-root.js";

/** Gives nothing for a version that is skipped, or whose group, version or name is wrong. */
export function readKind(run: ParseRun, expander: Expander, declarations: Declarations): ApiKind | undefined {
  const markers = kindMarkersOf(run, declarations);
  if (findMarker(markers, "skipVersion")) return undefined;
  const at = run.sources.locate(declarations[0]);
  const root = closedRoot(run, declarations, shapeOfKind(run, declarations));
  for (const declaration of declarations) run.notes.use(declaration);
  const identity = identityOf(run, declarations, root, markers);
  const type = expander.expandKind(root, at);
  const exportedName = exportedNameOf(run.scope, declarations[0]);
  return identity && { ...identity, at, exportedName, markers, type };
}
