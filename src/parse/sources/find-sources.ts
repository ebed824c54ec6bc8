import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { globSync } from "tinyglobby";
import { reading, shownPath } from "../../io/files.js";
import { attempt, type Diagnostic } from "../../model/diagnostic.js";
import { compareText } from "../../model/order.js";

const SOURCES = "*.{ts,mts,cts}";
const NOT_SOURCES = ["**/node_modules/**", "**/*.{test,spec}.{ts,mts,cts}"];

function search(cwd: string, folder: string, pattern: string): string[] {
  const found = globSync(pattern, { cwd: folder, ignore: NOT_SOURCES, absolute: true, expandDirectories: false });
  return found.map((path) => reading(shownPath(cwd, path), () => realpathSync.native(path))).sort(compareText);
}

/** The sources in a folder itself. */
export function sourcesIn(cwd: string, folder: string): string[] {
  return search(cwd, folder, SOURCES);
}

/** The real paths of the given files and of the sources under the given folders: each once, sorted. */
export function findSources(cwd: string, paths: readonly string[], diagnostics: Diagnostic[]): string[] {
  const expand = (path: string): string[] => {
    const real = reading(shownPath(cwd, path), () => realpathSync.native(path));
    return statSync(real).isDirectory() ? search(cwd, real, `**/${SOURCES}`) : [real];
  };
  const found = paths.flatMap((path) => attempt(diagnostics, () => expand(resolve(cwd, path))) ?? []);
  return [...new Set(found)].sort(compareText);
}
