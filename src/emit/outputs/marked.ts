// What the outputs that come from markers share.
import type { Marker } from "../../compiler/markers/marker.js";
import type { MarkerOutput } from "../../compiler/markers/rows/rbac-and-webhooks.js";
import { findOutputMarkers } from "../../compiler/parse/comments/find-output-markers.js";
import { yamlHeader } from "../../core/generated-header.js";
import type { JsonObject } from "../../core/json.js";
import { compareText } from "../../core/order.js";
import type { OutputFile, OutputInput } from "./output.js";
import type { MarkerOutputSettings } from "./settings.js";

/** The markers under the output's `paths`, sorted by place, so that no message depends on the order of work. */
export function markersFor(output: MarkerOutput, input: OutputInput<MarkerOutputSettings>): Marker[] {
  const { host, settings, order, diagnostics } = input;
  const markers = findOutputMarkers(host, settings.paths, output, diagnostics, order);
  return markers.sort(({ at: a }, { at: b }) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column);
}

/** One file with all the documents, or no file if there are none. */
export function manifestFile(
  name: string,
  documents: readonly JsonObject[],
  { preamble, print }: OutputInput<unknown>,
): OutputFile[] {
  const body = documents.map((document) => print(document)).join("---\n");
  return documents.length > 0 ? [{ name, text: yamlHeader(preamble) + body }] : [];
}
