import { basename, join, resolve } from "node:path";
import { attempt, type Diagnostic } from "../../../core/diagnostic.js";
import { isSourceName } from "../../../core/file-path.js";
import { isGenerated, MODULE_FILE } from "../../../core/generated-header.js";
import type { Host } from "../../../core/host.js";
import { compareText } from "../../../core/order.js";

/** What crdgen wrote is never its input, or the output would depend on the run before. */
function isOwnOutput(host: Host, path: string): boolean {
  return basename(path) === MODULE_FILE && isGenerated(attempt([], () => host.readText(path)) ?? "");
}

/** The real paths of the sources in a folder itself, sorted. */
export function sourcesIn(host: Host, folder: string): string[] {
  return host
    .namesIn(folder)
    .filter(isSourceName)
    .map((name) => join(folder, name))
    .filter((path) => host.kindOf(path) !== undefined && !isOwnOutput(host, path))
    .map((path) => host.realPath(path))
    .sort(compareText);
}

function sourcesAt(host: Host, path: string): string[] {
  const real = host.realPath(path);
  if (host.kindOf(real) !== "folder") return [real];
  return host
    .filesUnder(real)
    .filter((file) => isSourceName(basename(file)))
    .map((file) => host.realPath(file));
}

/** The real paths of the given files and of the sources under the given folders: each once, sorted. */
export function findSources(host: Host, paths: readonly string[], diagnostics: Diagnostic[]): string[] {
  const found = paths.flatMap((path) => attempt(diagnostics, () => sourcesAt(host, resolve(host.cwd, path))) ?? []);
  return [...new Set(found)].filter((path) => !isOwnOutput(host, path)).sort(compareText);
}
