import { join } from "node:path";
import { expect } from "vitest";
import { project, ROOT, run } from "./project.js";

/** Runs a program that must exit with 0, and gives its output. */
export async function succeeds(cwd, command, ...args) {
  const { status, stdout, stderr } = await run(command, args, { cwd });
  expect(status, `${command} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** Builds and packs this checkout, and gives the path of the tarball. */
export async function tarball(folder = project()) {
  const output = await succeeds(ROOT, "npm", "pack", "--silent", "--pack-destination", folder);
  return join(folder, output.trim().split("\n").at(-1));
}
