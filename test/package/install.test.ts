// The package as users get it: outside this checkout, from a tarball and from git.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { succeeds, tarball } from "../support/package.js";
import { project, ROOT } from "../support/project.js";

const CRD = "config/crd/bases/backup.example.com_backupplans.yaml";

const PROGRAM = `import { generate, loadConfig, verify } from "crdgen";
import type { BackupPlan } from "./api/v1/backup-plan.js";

export const plan: BackupPlan = { spec: { schedule: "@daily", destination: { type: "NFS", server: "files", port: 2049 } } };
const { config } = await loadConfig();
const { crds } = await generate(config);
const { ok } = await verify({ ...config, runs: 2 });
if (!ok || crds[0]?.crd.spec.names.kind !== "BackupPlan") throw new Error("the library gave the wrong answer");
`;

test.each([
  ["npm pack", tarball],
  ["a git+file URL", () => `git+${pathToFileURL(ROOT).href}`],
])("installed from %s, it generates the example and its types compile", { timeout: 600_000 }, async (_name, source) => {
  const cwd = project({ "package.json": '{ "type": "module", "private": true }', "program.ts": PROGRAM });
  for (const part of ["api", "controller", "crdgen.yaml"])
    cpSync(join(ROOT, "example", part), join(cwd, part), { recursive: true });
  await succeeds(cwd, "npm", "install", "--prefer-offline", await source());
  await succeeds(cwd, join(cwd, "node_modules/.bin/crdgen"), "generate");
  expect(readFileSync(join(cwd, CRD), "utf8")).toBe(readFileSync(join(ROOT, "example", CRD), "utf8"));

  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  await succeeds(cwd, process.execPath, tsc, "--strict", "--module", "nodenext", "--target", "es2022", "program.ts");
  expect(await succeeds(cwd, process.execPath, "program.js")).toBe("");
});
