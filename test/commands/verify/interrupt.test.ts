import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI, project, widget } from "../../support/project.js";

/** Makes a worker, which alone has `process.send`, tell its id and then stay busy. */
const BUSY_WORKER = `if (process.send) {
  require("node:fs").writeFileSync(require("node:path").join(__dirname, "pid"), String(process.pid));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}`;

/** A process whose parent is gone may stay a zombie, which holds nothing but its id. */
function isRunning(pid) {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(stdout);
}

test.for(["SIGINT", "SIGTERM"])("a busy worker ends when verify alone gets %s", async (signal) => {
  const cwd = project({ ...widget("interface Spec { a: string }"), "busy.cjs": BUSY_WORKER });
  const env = { ...process.env, NODE_OPTIONS: `--require ${join(cwd, "busy.cjs")}` };
  const child = spawn(process.execPath, [CLI, "verify"], { cwd, env, stdio: "ignore" });
  const patience = { timeout: 30_000 };
  const pid = await vi.waitUntil(
    () => existsSync(join(cwd, "pid")) && Number(readFileSync(join(cwd, "pid"), "utf8")),
    patience,
  );
  onTestFinished(() => void (isRunning(pid) && process.kill(pid, "SIGKILL")));
  expect(isRunning(pid)).toBe(true);
  child.kill(signal);
  expect(await once(child, "exit")).toEqual([128 + constants.signals[signal], null]);
  await expect.poll(() => isRunning(pid), patience).toBe(false);
});
