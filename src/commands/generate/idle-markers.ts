// Markers that a run met, but that no output reads. They are no mistake, since another tool may read them.
import type { CompiledApi } from "../../compiler/compile.js";
import type { MarkerOutput } from "../../compiler/markers/rows/rbac-and-webhooks.js";
import { findScripts } from "../../compiler/parse/sources/find-sources.js";
import { attempt, type Diagnostic } from "../../core/diagnostic.js";
import type { Host } from "../../core/host.js";
import type { Location } from "../../core/location.js";
import { resolve } from "../../core/portable-path.js";
import type { Outputs } from "../../emit/outputs/settings.js";

/** Its place is that of the first such marker. */
export interface IdleMarkers extends Location {
  /** The output that would read them. */
  readonly output: "rbac" | "webhooks";
  /** That output is off, or their file is not under its `paths`. */
  readonly reason: "off" | "outside-paths";
}

const MENTIONS: Readonly<Record<MarkerOutput, RegExp>> = {
  rbac: /(?:\+kubebuilder:|@)rbac/,
  webhooks: /(?:\+kubebuilder:|@)webhook/,
};

const MARKER_OUTPUTS = ["rbac", "webhooks"] as const;

/** Looks only in the files that the run has read: those of the types, and those of the other output's markers. */
export async function findIdleMarkers(
  host: Host,
  { sources }: CompiledApi,
  outputs: Outputs = {},
): Promise<IdleMarkers[]> {
  const read = new Map(
    MARKER_OUTPUTS.map((name) => [name, new Set(findScripts(host, outputs[name]?.paths ?? [], []))]),
  );
  const own = sources.filter((path) => !/[/\\]node_modules[/\\]/.test(path)).map((path) => resolve(path));
  const met = new Set([...own, ...[...read.values()].flatMap((paths) => [...paths])]);
  const texts = [...met].map((path) => ({ path, text: attempt([], () => host.readText(path)) ?? "" }));
  const idle: IdleMarkers[] = [];
  for (const output of MARKER_OUTPUTS) {
    const paths = texts
      .filter(({ path, text }) => !read.get(output)?.has(path) && MENTIONS[output].test(text))
      .map(({ path }) => path);
    if (paths.length === 0) continue;
    const { findOutputMarkers } = await import("../../compiler/parse/comments/find-output-markers.js");
    const mistakes: Diagnostic[] = [];
    const [first] = findOutputMarkers(host, paths, output, mistakes);
    // A marker with a bad value is one all the same.
    const { file, line = 1, column = 1 } = first?.at ?? mistakes.find(({ code }) => code === "bad-marker-value") ?? {};
    if (file !== undefined)
      idle.push({ output, reason: outputs[output] ? "outside-paths" : "off", file, line, column });
  }
  return idle;
}
