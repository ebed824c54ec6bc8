import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { succeeds } from "../support/package.js";
import { project, ROOT } from "../support/project.js";

test("the extension compiles and packs, and is off in an untrusted workspace", { timeout: 300_000 }, async () => {
  const cwd = project();
  const isSource = (path) => !/[\\/](?:node_modules|dist|crdgen\.vsix)$/.test(path);
  cpSync(join(ROOT, "editors/vscode"), cwd, { recursive: true, filter: isSource });
  await succeeds(cwd, "npm", "ci", "--prefer-offline", "--ignore-scripts", "--no-audit");
  await succeeds(cwd, "npm", "run", "package");

  const { main, capabilities } = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8"));
  expect(capabilities.untrustedWorkspaces.supported).toBe(false);
  expect(existsSync(join(cwd, main))).toBe(true);
  // A zip file has the names of its entries as plain text.
  expect(readFileSync(join(cwd, "crdgen.vsix"), "latin1")).toContain(`extension/${main}`);
});
