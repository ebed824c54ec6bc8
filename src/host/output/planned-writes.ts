// A command plans all of its writes before it makes any, so that an error leaves every file as it was.
import { shownPath } from "../../core/file-path.js";
import { changeFiles, type FileChange } from "../write-files.js";

export type WriteAction = "created" | "updated" | "unchanged";

export interface PlannedChange<Action> extends FileChange {
  readonly action: Action;
}

/** `existing` is what is at `path` now, if anything. Bytes are compared as they are, without decoding them. */
export function planWrite(path: string, text: string, existing?: string | Uint8Array): PlannedChange<WriteAction> {
  if (existing === undefined) return { path, text, action: "created" };
  return {
    path,
    text,
    action: Buffer.from(text).equals(typeof existing === "string" ? Buffer.from(existing) : existing)
      ? "unchanged"
      : "updated",
  };
}

/** Makes the planned changes, and says what became of each file. A file that is unchanged or kept is not touched. */
export function applyPlan<Action extends WriteAction | "removed" | "kept">(
  cwd: string,
  plan: readonly PlannedChange<Action>[],
): { file: string; action: Action }[] {
  const changes = plan.filter(({ action }) => action !== "unchanged" && action !== "kept");
  const unchanged = plan.filter(({ action }) => action === "unchanged").map(({ path }) => path);
  changeFiles(cwd, changes, unchanged);
  return plan.map(({ path, action }) => ({ file: shownPath(cwd, path), action }));
}
