// Markers that a run met, but that no output reads. They are no mistake, since another tool may read them.
import type { CompiledApi } from "../compiler/compile.js";
import type { MarkerOutput } from "../compiler/markers/rows/rbac-and-webhooks.js";
import { findOutputMarkers } from "../compiler/parse/comments/find-output-markers.js";
import { findScripts } from "../compiler/parse/sources/find-sources.js";
import { isPackageFile, type SourceSet } from "../compiler/parse/sources/source-set.js";
import { attempt, type Diagnostic, diagnostic } from "../core/diagnostic.js";
import type { EnabledOutput } from "./enabled-outputs.js";

const MENTIONS: Readonly<Record<MarkerOutput, RegExp>> = {
  rbac: /(?:\+kubebuilder:|@)rbac/,
  webhooks: /(?:\+kubebuilder:|@)webhook/,
};

/** Names the first for each output. It looks only in the files of the types, and in those of the other output's markers. */
export function idleMarkers(sources: SourceSet, api: CompiledApi, outputs: readonly EnabledOutput[]): Diagnostic[] {
  const { host } = sources;
  const read = new Map(
    outputs.map(({ name, settings }) => [name, new Set(findScripts(host, settings.paths ?? [], []))]),
  );
  const met = new Set([
    ...api.sources.filter((path) => !isPackageFile(path)),
    ...[...read.values()].flatMap((paths) => [...paths]),
  ]);
  const texts = [...met].map((path) => ({ path, text: attempt([], () => host.readText(path)) ?? "" }));
  return (Object.keys(MENTIONS) as MarkerOutput[]).flatMap((output) => {
    const paths = texts
      .filter(({ path, text }) => !read.get(output)?.has(path) && MENTIONS[output].test(text))
      .map(({ path }) => path);
    const mistakes: Diagnostic[] = [];
    const [first] = findOutputMarkers(sources, paths, output, mistakes);
    // A marker with a bad value still counts.
    const { file, line, column } = first?.at ?? mistakes.find(({ code }) => code === "bad-marker-value") ?? {};
    const reason = read.has(output) ? "whose paths leave this file out" : "which is off in crdgen.yaml";
    const message = `This marker is for outputs.${output}, ${reason}.`;
    return file === undefined ? [] : diagnostic("idle-marker", { message, at: { file, line, column } });
  });
}
