// Finds the markers of an output in every comment of some files. Their imports are not followed.
import { attempt, collectInto, type Diagnostic } from "../../../core/diagnostic.js";
import type { Host } from "../../../core/host.js";
import { AS_LISTED } from "../../../core/order.js";
import type { Comment } from "../../markers/comments.js";
import type { Marker } from "../../markers/marker.js";
import { readOutputMarkers } from "../../markers/output-markers.js";
import type { MarkerOutput } from "../../markers/rows/rbac-and-webhooks.js";
import { type TS, ts } from "../compiler.js";
import { findScripts } from "../sources/find-sources.js";
import { SourceSet } from "../sources/source-set.js";

/** True of a marker and of its near misses. Other files are not parsed, so a mistake in them stops nothing. */
const MAY_HAVE_MARKER = /kubebui|rbac|webhook|(?:^|[\s*/])@[a-z]+\s*\{/i;
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;

/** The tokens within which `//` and `/*` start no comment, in order. */
function literalsOf(file: TS.SourceFile): TS.Node[] {
  const literals: TS.Node[] = [];
  // A queue, because code can nest deeper than the stack allows.
  const queue: TS.Node[] = [file];
  for (const node of queue) {
    if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node) || ts.isJsxText(node)) literals.push(node);
    ts.forEachChild(node, (child) => void queue.push(child));
  }
  return literals.sort((a, b) => a.pos - b.pos);
}

function commentsOf(file: TS.SourceFile, sources: SourceSet): Comment[] {
  const literals = literalsOf(file);
  return [0, ...literals.map(({ end }) => end)].flatMap((start, index) => {
    const code = file.text.slice(start, literals[index]?.getStart(file));
    return [...code.matchAll(COMMENT)].map(({ 0: text, index: offset }) => ({
      text,
      at: sources.locateRange(file, start + offset, start + offset + text.length),
    }));
  });
}

/** `paths` are files and folders. The markers come in the order of the files, which `order` decides. */
export function findOutputMarkers(
  host: Host,
  paths: readonly string[],
  output: MarkerOutput,
  diagnostics: Diagnostic[],
  order = AS_LISTED,
): Marker[] {
  const sources = new SourceSet(host, diagnostics);
  return order(findScripts(host, paths, diagnostics)).flatMap((path) => {
    const mayHaveMarker = attempt(diagnostics, () => MAY_HAVE_MARKER.test(host.readText(path)));
    const file = mayHaveMarker ? sources.read(path) : undefined;
    return file ? readOutputMarkers(commentsOf(file, sources), output, collectInto(diagnostics)) : [];
  });
}
