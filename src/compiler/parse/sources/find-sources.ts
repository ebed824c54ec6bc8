import { attempt, type Diagnostic } from "../../../core/diagnostic.js";
import { isScriptName, isSourceName } from "../../../core/file-path.js";
import { isGenerated, MODULE_FILE } from "../../../core/generated-header.js";
import type { Host } from "../../../core/host.js";
import { compareText } from "../../../core/order.js";
import { basename, join, resolve } from "../../../core/portable-path.js";
import { builtFileTest } from "./build-output.js";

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

/** Chooses among the files under a folder. */
type Choice = (files: readonly string[], folder: string) => string[];

function filesAt(host: Host, path: string, choose: Choice): string[] {
  const real = host.realPath(path);
  return host.kindOf(real) === "folder"
    ? choose(host.filesUnder(real), real).map((file) => host.realPath(file))
    : [real];
}

function findFiles(host: Host, paths: readonly string[], diagnostics: Diagnostic[], choose: Choice): string[] {
  const found = paths.flatMap(
    (path) => attempt(diagnostics, () => filesAt(host, resolve(host.cwd, path), choose)) ?? [],
  );
  return [...new Set(found)].filter((path) => !isOwnOutput(host, path)).sort(compareText);
}

/** The real paths of the given files and of the sources under the given folders: each once, sorted. */
export function findSources(host: Host, paths: readonly string[], diagnostics: Diagnostic[]): string[] {
  return findFiles(host, paths, diagnostics, (files) => files.filter((file) => isSourceName(basename(file))));
}

/** As `findSources`, but with JavaScript and JSX too, unless tsc built it. */
export function findScripts(host: Host, paths: readonly string[], diagnostics: Diagnostic[]): string[] {
  return findFiles(host, paths, diagnostics, (files, folder) => {
    const isBuilt = builtFileTest(host, folder, files);
    return files.filter((file) => isScriptName(basename(file)) && !isBuilt(file));
  });
}
