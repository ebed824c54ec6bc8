// Lists the paths on which the output depends.
import { existsSync, statSync } from "node:fs";
import { globSync } from "tinyglobby";
import { dirname, resolve } from "../../core/portable-path.js";
import { realPathOf } from "../../host/files.js";
import type { Compilation } from "../../project/compile.js";
import { enabledOutputs } from "../../project/enabled-outputs.js";
import { DEFAULT_PATHS, type SourceOptions } from "../../project/options.js";

/** All paths are absolute. */
export interface WatchTargets {
  /** Files and folders, which need not exist. */
  readonly paths: ReadonlySet<string>;
  /** A change to any source file in these folders matters, because it may hold the folder's markers. */
  readonly sourceFolders: ReadonlySet<string>;
  /** A change to any source file or subfolder in these folders matters. */
  readonly inputFolders: ReadonlySet<string>;
  /** The generated files. Writing one does not start another pass, but deleting one does. */
  readonly generated: ReadonlySet<string>;
}

export type FilesRead = Pick<Compilation, "sources" | "lookups" | "files">;

/** Distinguishes a folder from one that later replaces it. Returns undefined if the path is not a folder. */
export function folderIdentity(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isDirectory() ? `${stats.ino}/${stats.birthtimeMs}` : undefined;
  } catch {
    return undefined;
  }
}

function foldersUnder(path: string): string[] {
  if (folderIdentity(path) === undefined) return [];
  const found = globSync("**", { cwd: path, onlyDirectories: true, ignore: "**/node_modules/**" });
  return [path, ...found.map((folder) => resolve(path, folder))];
}

/** Both a link and its target are watched, because either can change. */
function withRealPath(path: string): string[] {
  try {
    return existsSync(path) ? [path, realPathOf(path)] : [path];
  } catch {
    return [path];
  }
}

export function watchTargetsOf(
  cwd: string,
  settingsFile: string,
  options: SourceOptions,
  filesRead: FilesRead,
): WatchTargets {
  const { paths = DEFAULT_PATHS, headerFile = settingsFile } = options;
  const markerPaths = enabledOutputs(cwd, options).flatMap(({ settings }) => settings.paths ?? []);
  const inputs = [...paths, ...markerPaths].map((path) => resolve(cwd, path));
  const named = [...inputs, resolve(cwd, settingsFile), resolve(cwd, headerFile), ...filesRead.lookups];
  return {
    paths: new Set([...named.flatMap(withRealPath), ...filesRead.sources].map((path) => resolve(path))),
    sourceFolders: new Set(filesRead.sources.map(dirname)),
    inputFolders: new Set(inputs.flatMap(foldersUnder)),
    generated: new Set(filesRead.files.map(({ path }) => path)),
  };
}
