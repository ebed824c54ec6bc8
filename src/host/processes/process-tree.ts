// Ends a command and all that it started.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { groupBy } from "../../core/order.js";

function parentOf(pid: string): string {
  try {
    // The process name is in parentheses and may hold any character. The state and the parent's ID follow it.
    return /^.*\) \S+ (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, "utf8"))?.[1] ?? "";
  } catch {
    return "";
  }
}

/** The process and its group. Where /proc exists, it also finds descendants that have left the group. */
export function processTree(pid: number): number[] {
  const all = existsSync("/proc") ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];
  const children = groupBy(all, parentOf);
  const tree = new Set([pid]);
  for (const member of tree) for (const child of children.get(String(member)) ?? []) tree.add(Number(child));
  return [...tree].flatMap((member) => [-member, member]);
}

/** A negative number stands for a process group. */
export function signalAll(targets: readonly number[], signal: "SIGTERM" | "SIGKILL"): void {
  for (const target of targets) {
    try {
      process.kill(target, signal);
    } catch {
      // It has ended already, or leads no group.
    }
  }
}
