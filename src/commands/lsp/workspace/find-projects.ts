// The folders whose settings may lead to a file.
import { existsSync } from "node:fs";
import { glob } from "tinyglobby";
import { compareText } from "../../../core/order.js";
import { basename, dirname, join, portablePath, withAncestors } from "../../../core/portable-path.js";
import { CONFIG_FILE } from "../../../host/config/config.js";
import { DEFAULT_SOURCE_FOLDER } from "../../../project/options.js";
import type { EditorFiles } from "./editor-files.js";

/** How many folders down a `crdgen.yaml` is looked for. The editor's folder may be a whole home folder. */
const SEARCH_DEPTH = 6;

/** Where a `crdgen.yaml` above the file would be, nearest first. */
export function settingsPathsAbove(path: string): string[] {
  return [...withAncestors([dirname(path)])].map((folder) => join(folder, CONFIG_FILE));
}

/** Nearest first. With no `crdgen.yaml` above it, a file in a package's `api` is read under the default settings. */
export function foldersAbove(path: string, files: EditorFiles): string[] {
  const isThere = (file: string): boolean => files.versionOf(file) !== undefined || existsSync(file);
  const configured = settingsPathsAbove(path).filter(isThere).map(dirname);
  if (configured.length > 0) return configured;
  return [...withAncestors([dirname(path)])]
    .filter((folder) => basename(folder) === DEFAULT_SOURCE_FOLDER)
    .map(dirname)
    .filter((folder) => files.folders.includes(folder) || existsSync(join(folder, "package.json")));
}

/** A project also reads files that are not beneath it, such as the shared types of a monorepo. */
export async function foldersWithin(roots: readonly string[]): Promise<string[]> {
  const options = { absolute: true, deep: SEARCH_DEPTH, followSymbolicLinks: false, ignore: "**/node_modules/**" };
  const found = await Promise.all(roots.map((cwd) => glob(`**/${CONFIG_FILE}`, { ...options, cwd })));
  return found.flatMap((paths) => paths.map(portablePath).map(dirname).sort(compareText));
}
