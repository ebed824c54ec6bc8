// Markers among the types whose output is off. They are no mistake, since another tool may read them.
import type { CompiledApi } from "../../compiler/compile.js";
import type { MarkerOutput } from "../../compiler/markers/rows/rbac-and-webhooks.js";
import { attempt, type Diagnostic } from "../../core/diagnostic.js";
import type { Host } from "../../core/host.js";
import type { Location } from "../../core/location.js";
import type { Outputs } from "../../emit/outputs/settings.js";

/** Its place is that of the first such marker. */
export interface IdleMarkers extends Location {
  /** The output that would read them. */
  readonly output: "rbac" | "webhooks";
}

const MENTIONS: Readonly<Record<MarkerOutput, RegExp>> = {
  rbac: /(?:\+kubebuilder:|@)rbac/,
  webhooks: /(?:\+kubebuilder:|@)webhook/,
};

/** Looks only in the files that the types were read from. */
export async function findIdleMarkers(
  host: Host,
  { sources }: CompiledApi,
  outputs: Outputs = {},
): Promise<IdleMarkers[]> {
  const off = (["rbac", "webhooks"] as const).filter((output) => !outputs[output]);
  const own = off.length > 0 ? sources.filter((path) => !/[/\\]node_modules[/\\]/.test(path)) : [];
  const texts = own.map((path) => ({ path, text: attempt([], () => host.readText(path)) ?? "" }));
  const idle: IdleMarkers[] = [];
  for (const output of off) {
    const paths = texts.filter(({ text }) => MENTIONS[output].test(text)).map(({ path }) => path);
    if (paths.length === 0) continue;
    const { findOutputMarkers } = await import("../../compiler/parse/comments/find-output-markers.js");
    const mistakes: Diagnostic[] = [];
    const [first] = findOutputMarkers(host, paths, output, mistakes);
    // A marker with a bad value is one all the same.
    const { file, line = 1, column = 1 } = first?.at ?? mistakes.find(({ code }) => code === "bad-marker-value") ?? {};
    if (file !== undefined) idle.push({ output, file, line, column });
  }
  return idle;
}
