import { chmodSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import stubborn from "stubborn-fs";
import { DiagnosticError } from "../core/diagnostic.js";
import { shownPath } from "../core/file-path.js";
import { dirname } from "../core/portable-path.js";
import { followLinks } from "./disk-host.js";
import { realPathOf, systemReason } from "./files.js";
import { removeAbandonedFiles, temporaryPathIn } from "./temporary-files.js";

export interface FileChange {
  /** Absolute. */
  readonly path: string;
  /** Without it, the file is removed. */
  readonly text?: string;
}

/** Windows refuses to replace a file while an editor, an indexer or a virus scanner has it open. */
const RENAME_RETRIES = { timeout: 2000 };

/**
 * Each file is written whole beside its target and then renamed onto it, and no rename happens until all are
 * written. So a full disk changes nothing, and a kill leaves every file either old or new.
 * What a killed run left is removed from beside these files, and from beside those that are `unchanged`.
 */
export function changeFiles(cwd: string, changes: readonly FileChange[], unchanged: readonly string[] = []): void {
  const staged: { path: string; target: string; temporary: string }[] = [];
  const changing = (path: string, change: () => void): void => {
    try {
      change();
    } catch (error) {
      for (const { temporary } of staged) rmSync(temporary, { force: true });
      const file = shownPath(cwd, path);
      throw new DiagnosticError("write-failed", {
        message: `Cannot write ${file}: ${systemReason(error)}.`,
        at: { file },
      });
    }
  };
  for (const { path, text } of changes) {
    if (text === undefined) continue;
    changing(path, () => {
      // A link stays a link, and a file keeps its mode.
      const present = statSync(path, { throwIfNoEntry: false });
      const target = present ? realPathOf(path) : path;
      const temporary = temporaryPathIn(dirname(target));
      // With the separator, a file in the folder's place is "not a directory", and not "already exists".
      mkdirSync(`${dirname(target)}/`, { recursive: true });
      staged.push({ path, target, temporary });
      writeFileSync(temporary, text, { flag: "wx", flush: true });
      if (present) chmodSync(temporary, present.mode);
    });
  }
  for (const { path, target, temporary } of staged)
    changing(path, () => stubborn.retry.renameSync(RENAME_RETRIES)(temporary, target));
  const targets = [...staged.map(({ target }) => target), ...unchanged.map(followLinks)];
  for (const folder of new Set(targets.map(dirname))) changing(folder, () => removeAbandonedFiles(folder));
  for (const { path, text } of changes) if (text === undefined) changing(path, () => rmSync(path, { force: true }));
}
