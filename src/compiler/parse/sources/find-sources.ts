import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { attempt, type Diagnostic } from "../../../core/diagnostic.js";
import { isSourceName, shownPath } from "../../../core/file-path.js";
import { compareText } from "../../../core/order.js";
import { reading } from "../../../host/files.js";

function search(cwd: string, folder: string): string[] {
  const found = globSync("**/*ts", {
    cwd: folder,
    ignore: "**/node_modules/**",
    absolute: true,
    expandDirectories: false,
  });
  return found
    .filter((path) => isSourceName(basename(path)))
    .map((path) => reading(shownPath(cwd, path), () => realpathSync.native(path)));
}

/** The sources in a folder itself. */
export function sourcesIn(cwd: string, folder: string): string[] {
  const entries = reading(shownPath(cwd, folder), () => readdirSync(folder));
  return entries
    .filter(isSourceName)
    .map((name) => join(folder, name))
    .filter((path) => existsSync(path))
    .map((path) => realpathSync.native(path))
    .sort(compareText);
}

/** The real paths of the given files and of the sources under the given folders: each once, sorted. */
export function findSources(cwd: string, paths: readonly string[], diagnostics: Diagnostic[]): string[] {
  const expand = (path: string): string[] => {
    const real = reading(shownPath(cwd, path), () => realpathSync.native(path));
    return statSync(real).isDirectory() ? search(cwd, real) : [real];
  };
  const found = paths.flatMap((path) => attempt(diagnostics, () => expand(resolve(cwd, path))) ?? []);
  return [...new Set(found)].sort(compareText);
}
