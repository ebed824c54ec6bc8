import { chmodSync, mkdirSync, readdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { DiagnosticError } from "../core/diagnostic.js";
import { shownPath } from "../core/file-path.js";
import { systemReason } from "./files.js";

export interface FileChange {
  /** Absolute. */
  readonly path: string;
  /** Without it, the file is removed. */
  readonly text?: string;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Removes the temporary files of a run that was killed. */
function sweep(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = /^\.crdgen-(\d+)-[\da-z-]+\.tmp$/.exec(name)?.[1];
    if (pid !== undefined && !isRunning(Number(pid))) rmSync(join(folder, name), { force: true });
  }
}

/**
 * Each file is written whole beside its target and then renamed onto it, and no rename happens until all are
 * written. So a full disk changes nothing, and a kill leaves every file either old or new.
 */
export function changeFiles(cwd: string, changes: readonly FileChange[]): void {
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
      const target = present ? realpathSync(path) : path;
      const temporary = join(dirname(target), `.crdgen-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
      // With the separator, a file in the folder's place is "not a directory", and not "already exists".
      mkdirSync(dirname(target) + sep, { recursive: true });
      staged.push({ path, target, temporary });
      writeFileSync(temporary, text, { flag: "wx", flush: true });
      if (present) chmodSync(temporary, present.mode);
    });
  }
  for (const { path, target, temporary } of staged) changing(path, () => renameSync(temporary, target));
  for (const folder of new Set(staged.map(({ target }) => dirname(target)))) changing(folder, () => sweep(folder));
  for (const { path, text } of changes) if (text === undefined) changing(path, () => rmSync(path, { force: true }));
}
