// A test that is killed runs no handler. So the servers are children of a process of their own, which ends them and
// removes their folder when its standard input closes. The system closes that however the test ends.
import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { text } from "node:stream/consumers";
import { orNothing } from "../../host/disk-host.js";

/** It is text, so that it works from a bundle or an archive too. It exits when the first of its children does. */
const SUPERVISOR = `
const { spawn } = require("node:child_process");
const { closeSync, openSync, readFileSync, rmSync, writeSync } = require("node:fs");
const { folder, commands } = JSON.parse(process.argv.at(-1));
const log = openSync(folder + "/log", "a");
const children = commands.map(([program, ...args]) => spawn(program, args, { stdio: ["ignore", log, log], windowsHide: true }));
const end = () => children.forEach((child) => child.kill("SIGKILL"));
const closed = children.map((child) => new Promise((resolve) => {
  child.on("error", (error) => writeSync(log, error.message + "\\n")).on("close", end).on("close", resolve);
}));
process.stdin.on("close", end).resume();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, end);
Promise.all(closed).then(() => {
  closeSync(log);
  const lastLines = readFileSync(folder + "/log", "utf8").slice(-3000);
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  process.stdout.on("error", () => {}).write(lastLines, () => process.exit());
});
`;

export interface Supervised {
  readonly hasEnded: () => boolean;
  /** Returns the end of the programs' log. */
  readonly stop: () => Promise<string>;
}

/** Runs the commands. They do not keep this process alive. */
export function supervise(folder: string, commands: readonly (readonly string[])[]): Supervised {
  const child = spawn(process.execPath, ["-e", SUPERVISOR, JSON.stringify({ folder, commands })], {
    stdio: ["pipe", "pipe", "ignore"],
    // A signal to the test's process group must not reach it.
    detached: true,
    windowsHide: true,
    env: { ...process.env, NODE_OPTIONS: "" },
  });
  const handles = [child, child.stdin as Socket, child.stdout as Socket];
  for (const handle of handles) handle.unref();
  const log = text(child.stdout);
  let hasEnded = false;
  let failure = "";
  child.on("error", (error) => (failure = error.message));
  // If the supervisor is killed, its children are still in its process group. Windows ends them by itself.
  child.on("exit", (_status, signal) => signal && orNothing(() => process.kill(-Number(child.pid), "SIGKILL")));
  const closed = new Promise((resolve) => child.on("close", resolve)).then(() => (hasEnded = true));
  return {
    hasEnded: () => hasEnded,
    async stop() {
      for (const handle of handles) handle.ref();
      child.stdin.destroy();
      await closed;
      return failure + (await log);
    },
  };
}
