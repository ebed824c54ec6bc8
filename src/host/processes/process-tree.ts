// Ends a command and all that it started.
import type { ChildProcess, SpawnOptions } from "node:child_process";
import pidtree from "pidtree";
import { exec } from "tinyexec";

export type StartedProcess = ChildProcess & { readonly pid: number };

const HAS_PROCESS_GROUPS = process.platform !== "win32";

/** A command leads a process group of its own, so that its children can be ended with it. */
export const TREE_OPTIONS: SpawnOptions = { detached: HAS_PROCESS_GROUPS, windowsHide: true };

/** A negative number stands for a process group. */
function signalAll(targets: readonly number[], signal: "SIGTERM" | "SIGKILL"): void {
  for (const target of targets) {
    try {
      process.kill(target, signal);
    } catch {
      // It has ended already, or leads no group.
    }
  }
}

/** `tidyUp` gives the processes time to end by themselves, and their pipes time to close. */
export async function endProcessTree(child: StartedProcess, tidyUp: () => Promise<unknown>): Promise<void> {
  const { pid } = child;
  const isRunning = child.exitCode === null && child.signalCode === null;
  if (HAS_PROCESS_GROUPS) {
    // Descendants may have left the group. A system without `ps` cannot list them.
    const tree = isRunning ? await pidtree(pid, { root: true }).catch(() => []) : [];
    const targets = [...new Set([-pid, ...tree.flatMap((member) => [-member, member])])];
    signalAll(targets, "SIGTERM");
    await tidyUp();
    signalAll(targets, "SIGKILL");
  } else {
    if (isRunning) await exec("taskkill", ["/pid", String(pid), "/t", "/f"], { nodePath: false });
    child.kill();
    await tidyUp();
  }
}
