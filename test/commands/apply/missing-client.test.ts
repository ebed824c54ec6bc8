import { expect, test } from "vitest";
import { closedPort, crdgenApply, crdOf, kubeconfigText } from "../../support/kubeconfig.js";
import { project } from "../../support/project.js";

/** Makes the CLI's `require` look for the optional peer under a name that is not installed. */
const HIDE_CLIENT = `const Module = require("node:module");
  const resolve = Module._resolveFilename;
  Module._resolveFilename = (name, ...rest) =>
    resolve.call(Module, name === "@kubernetes/client-node" ? "not-installed" : name, ...rest);`;

test("without the optional client, apply says what to install", async () => {
  const kubeconfig = kubeconfigText({ server: await closedPort() });
  const cwd = project({ "hide.cjs": HIDE_CLIENT, kubeconfig, "a.json": JSON.stringify(crdOf("Anvil")) });
  const env = { NODE_OPTIONS: "--require ./hide.cjs" };
  const { status, stdout } = await crdgenApply(cwd, ["a.json", "--format", "json"], env);
  expect(status).toBe(2);
  expect(JSON.parse(stdout).diagnostics).toMatchObject([
    { code: "missing-client", fix: expect.stringContaining("npm install @kubernetes/client-node") },
  ]);
});
