// The files that hold new text until they are renamed onto their targets.
import { readdirSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "../core/portable-path.js";

const NAME = /^[._]crdgen-(\d+)-[\da-z-]+(?:@(\w*))?\.tmp$/;

/** No run takes this long between writing a file and renaming it. */
const ABANDONED_AFTER_MS = 10 * 60_000;

const thisMachine = (): string => hostname().replace(/\W/g, "");

/**
 * Helm renders any file under `templates`, even a hidden one in a subfolder, unless its name starts with `_`. kubectl
 * and kustomize skip a file with this extension.
 */
export function temporaryPathIn(folder: string): string {
  return join(folder, `_crdgen-${process.pid}-${Math.random().toString(36).slice(2)}@${thisMachine()}.tmp`);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** A process id says nothing of a run in another container, and it may have been reused. So age counts too. */
function isAbandoned(folder: string, name: string): boolean {
  const [, pid, machine = thisMachine()] = NAME.exec(name) ?? [];
  if (pid === undefined) return false;
  if (machine === thisMachine() && !isRunning(Number(pid))) return true;
  const stats = statSync(join(folder, name), { throwIfNoEntry: false });
  return stats !== undefined && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS;
}

/** Removes the temporary files of runs that were killed, and leaves those of runs that are still at work. */
export function removeAbandonedFiles(folder: string): void {
  for (const name of readdirSync(folder)) if (isAbandoned(folder, name)) rmSync(join(folder, name), { force: true });
}
