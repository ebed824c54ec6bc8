// Watches folders, not files: a file's own watch is lost when an editor renames another onto it, and a file that
// does not exist yet cannot have one.
import { existsSync, type FSWatcher, watch } from "node:fs";
import { DiagnosticError } from "../../core/diagnostic.js";
import { isScriptName, isSourceName } from "../../core/file-path.js";
import { basename, dirname, join, withAncestors } from "../../core/portable-path.js";
import { systemReason } from "../../host/files.js";
import { folderIdentity, type WatchTargets } from "./watch-targets.js";

/** These mean that the folder has just been removed, or that we may pass through it but not list it. */
const IGNORED_ERRORS = new Set(["ENOENT", "ENOTDIR", "EACCES", "EPERM"]);

interface WatchedFolder {
  readonly identity: string;
  readonly watcher?: FSWatcher;
}

export class ChangeWatcher {
  private readonly folders = new Map<string, WatchedFolder>();
  private targets?: WatchTargets;
  private paths = new Set<string>();

  constructor(private readonly onChange: (path: string) => void) {}

  /** Watches exactly these targets. Returns true if any is new, since an earlier change to it may have been missed. */
  follow(targets: WatchTargets): boolean {
    const paths = withAncestors([...targets.paths, ...targets.inputFolders, ...targets.generated]);
    let hasGrown = [...paths].some((path) => !this.paths.has(path));
    const wanted = new Set([...[...paths].map(dirname), ...targets.inputFolders]);
    [this.targets, this.paths] = [targets, paths];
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
      const dropWatcher = (): void => {
        watcher.close();
        this.folders.delete(folder);
        this.onChange(folder);
      };
      const watcher: FSWatcher = watch(folder, (event, name) => {
        // The removal of the watched folder itself is reported under the folder's own name.
        if (name === null || (event === "rename" && name === basename(folder) && !existsSync(join(folder, name))))
          dropWatcher();
        else if (this.isRelevant(folder, name)) this.onChange(join(folder, name));
      });
      return watcher.on("error", dropWatcher);
    } catch (error) {
      if (IGNORED_ERRORS.has((error as NodeJS.ErrnoException).code ?? "")) return undefined;
      throw new DiagnosticError("watch-failed", { message: `Cannot watch ${folder}: ${systemReason(error)}.` });
    }
  }

  private isRelevant(folder: string, name: string): boolean {
    const path = join(folder, name);
    const isInput = this.targets?.inputFolders.has(folder) === true;
    const known = this.folders.get(path);
    // A watched subfolder has its own watcher for its contents, so here it matters only if it was replaced.
    if (known) return folderIdentity(path) !== known.identity;
    if (this.targets?.generated.has(path)) return !existsSync(path);
    if (this.paths.has(path)) return true;
    if (isScriptName(name)) return isInput || (isSourceName(name) && this.targets?.sourceFolders.has(folder) === true);
    return isInput && !name.startsWith(".") && name !== "node_modules" && folderIdentity(path) !== undefined;
  }
}
