// The paths on which the output depends.
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { globSync } from "tinyglobby";
import type { Compilation } from "../generate/compile.js";
import { DEFAULT_PATHS, type SourceOptions } from "../generate/options.js";

/** All are absolute. */
export interface Interests {
  /** Files and folders, which need not exist. */
  readonly paths: ReadonlySet<string>;
  /** Folders in which any source counts, since it may hold the folder's markers. */
  readonly sourceFolders: ReadonlySet<string>;
  /** Folders in which any source or folder counts. */
  readonly inputFolders: ReadonlySet<string>;
}

export type Trace = Pick<Compilation, "sources" | "lookups">;

/** Tells a folder from one that later takes its name. Nothing, if no folder is there. */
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

/** A link can be pointed elsewhere, and what it points to can change. */
function withRealPath(path: string): string[] {
  try {
    return existsSync(path) ? [path, realpathSync.native(path)] : [path];
  } catch {
    return [path];
  }
}

export function interestsOf(cwd: string, settingsFile: string, options: SourceOptions, trace: Trace): Interests {
  const { paths = DEFAULT_PATHS, headerFile = settingsFile } = options;
  const inputs = paths.map((path) => resolve(cwd, path));
  const named = [...inputs, resolve(cwd, settingsFile), resolve(cwd, headerFile), ...trace.lookups];
  return {
    paths: new Set([...named.flatMap(withRealPath), ...trace.sources].map((path) => resolve(path))),
    sourceFolders: new Set(trace.sources.map(dirname)),
    inputFolders: new Set(inputs.flatMap(foldersUnder)),
  };
}
