import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { project, ROOT, run } from "./project.js";

/** Runs a program that must exit with 0, and gives its output. */
export async function succeeds(cwd, command, ...args) {
  const { status, stdout, stderr } = await run(command, args, { cwd });
  expect(status, `${command} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** The program of a Node that strips types and runs @kubernetes/client-node 2. */
export function node22() {
  const path = process.env.CRDGEN_NODE_22 ?? (process.versions.node.startsWith("20.") ? undefined : process.execPath);
  if (path) return path;
  throw new Error("This test needs Node 22.19 or later. Set CRDGEN_NODE_22 to that program.");
}

/** Builds and packs this checkout, and gives the path of the tarball. */
export async function tarball(folder = project()) {
  const output = await succeeds(ROOT, "npm", "pack", "--silent", "--pack-destination", folder);
  return join(folder, output.trim().split("\n").at(-1));
}

/** Links this checkout, and these of its packages, into a project's node_modules. */
export function linkPackages(cwd, ...names) {
  for (const name of ["crdgen", ...names]) {
    const link = join(cwd, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(name === "crdgen" ? ROOT : join(ROOT, "node_modules", name), link, "junction");
  }
}

/** Runs the TypeScript compiler in strict mode, and expects no error. */
export function compiles(cwd, ...args) {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  return succeeds(cwd, process.execPath, tsc, "--strict", "--skipLibCheck", "--target", "es2022", ...args);
}
