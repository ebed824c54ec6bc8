// Finds the markers of an output in every comment of some files. Their imports are not followed.
import { attempt, collectInto, type Diagnostic } from "../../../core/diagnostic.js";
import { AS_LISTED, compareText } from "../../../core/order.js";
import type { Marker } from "../../markers/marker.js";
import { readOutputMarkers } from "../../markers/output-markers.js";
import type { MarkerOutput } from "../../markers/rows/rbac-and-webhooks.js";
import { findScripts } from "../sources/find-sources.js";
import type { SourceSet } from "../sources/source-set.js";
import { commentsIn } from "./all-comments.js";

/**
 * Matches markers and likely misspellings of them. Files without a match are not parsed, so their errors do not matter.
 */
const MAY_HAVE_MARKER = /kubebui|rbac|webhook|(?:^|[\s*/])@[a-z]+\s*\{/i;

/** `paths` are files and folders. The markers are sorted by place, so that no message depends on `order`. */
export function findOutputMarkers(
  sources: SourceSet,
  paths: readonly string[],
  output: MarkerOutput,
  diagnostics: Diagnostic[],
  order = AS_LISTED,
): Marker[] {
  const { host } = sources;
  const markers = order(findScripts(host, paths, diagnostics)).flatMap((path) => {
    const mayHaveMarker = attempt(diagnostics, () => MAY_HAVE_MARKER.test(host.readText(path)));
    const file = mayHaveMarker ? sources.read(path) : undefined;
    return file ? readOutputMarkers(commentsIn(file, sources), output, collectInto(diagnostics)) : [];
  });
  return markers.sort(({ at: a }, { at: b }) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column);
}
