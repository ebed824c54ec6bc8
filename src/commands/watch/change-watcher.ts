// Watches folders, not files: a file's own watch is lost when an editor renames another onto it, and a file that
// does not exist yet cannot have one.
import { existsSync, type FSWatcher, watch } from "node:fs";
import { basename, dirname, join } from "node:path";
import { DiagnosticError } from "../../core/diagnostic.js";
import { isSourceName } from "../../core/file-path.js";
import { withAncestors } from "../../host/ancestors.js";
import { systemReason } from "../../host/files.js";
import { folderIdentity, type Interests } from "./interests.js";

/** A folder that went away meanwhile, or that may be passed through but not listed. */
const HARMLESS = new Set(["ENOENT", "ENOTDIR", "EACCES", "EPERM"]);

interface WatchedFolder {
  readonly identity: string;
  readonly watcher?: FSWatcher;
}

export class ChangeWatcher {
  private readonly folders = new Map<string, WatchedFolder>();
  private interests?: Interests;
  private paths = new Set<string>();

  constructor(private readonly onChange: (path: string) => void) {}

  /** Tells whether anything is watched now that was not before, so that a change to it may have been missed. */
  follow(interests: Interests): boolean {
    const paths = withAncestors([...interests.paths, ...interests.inputFolders]);
    let hasGrown = [...paths].some((path) => !this.paths.has(path));
    const wanted = new Set([...[...paths].map(dirname), ...interests.inputFolders]);
    [this.interests, this.paths] = [interests, paths];
    for (const [folder, { identity, watcher }] of this.folders) {
      if (wanted.has(folder) && folderIdentity(folder) === identity) continue;
      watcher?.close();
      this.folders.delete(folder);
    }
    for (const folder of wanted) {
      const identity = this.folders.has(folder) ? undefined : folderIdentity(folder);
      if (identity === undefined) continue;
      this.folders.set(folder, { identity, watcher: this.open(folder) });
      hasGrown = true;
    }
    return hasGrown;
  }

  close(): void {
    for (const { watcher } of this.folders.values()) watcher?.close();
  }

  private open(folder: string): FSWatcher | undefined {
    try {
      const lose = (): void => {
        watcher.close();
        this.folders.delete(folder);
        this.onChange(folder);
      };
      const watcher: FSWatcher = watch(folder, (event, name) => {
        // The removal of the folder itself comes under its own name.
        if (name === null || (event === "rename" && name === basename(folder) && !existsSync(join(folder, name))))
          lose();
        else if (this.matters(folder, name)) this.onChange(join(folder, name));
      });
      return watcher.on("error", lose);
    } catch (error) {
      if (HARMLESS.has((error as NodeJS.ErrnoException).code ?? "")) return undefined;
      throw new DiagnosticError("watch-failed", { message: `Cannot watch ${folder}: ${systemReason(error)}.` });
    }
  }

  private matters(folder: string, name: string): boolean {
    const path = join(folder, name);
    const isInput = this.interests?.inputFolders.has(folder) === true;
    const known = this.folders.get(path);
    // What happens inside a watched folder, such as the writing of the output, is for its own watcher to judge.
    if (known) return folderIdentity(path) !== known.identity;
    if (this.paths.has(path)) return true;
    if (isSourceName(name)) return isInput || this.interests?.sourceFolders.has(folder) === true;
    return isInput && !name.startsWith(".") && name !== "node_modules" && folderIdentity(path) !== undefined;
  }
}
