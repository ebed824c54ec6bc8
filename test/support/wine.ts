import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject } from "vitest";
import { CLI, project, ROOT } from "./project.js";

/** Wine shows all of this machine's files on one drive. */
export const windowsPath = (path) => `Z:${path.replaceAll("/", "\\")}`;

/** Runs Node for Windows to its end. Gives `{ status, stdout, stderr }`. */
export async function nodeOnWindows(cwd, args) {
  const { node, env } = inject("wine");
  const request = JSON.stringify({ cwd: windowsPath(cwd), args });
  const file = join(project({ "run.json": request }), "run.json");
  const launcher = join(ROOT, "test/support/wine-launcher.js");
  const options = { env: { ...process.env, ...env }, stdio: "ignore" };
  const [status] = await once(spawn("wine", [node, windowsPath(launcher), windowsPath(file)], options), "exit");
  expect(status, "the status of wine").toBe(0);
  return JSON.parse(readFileSync(file, "utf8"));
}

export function crdgenOnWindows(cwd, args) {
  return nodeOnWindows(cwd, [windowsPath(CLI), ...args]);
}
