import { expect, test } from "vitest";
import { closedPort, crdgenApply, crdOf, kubeconfigText } from "../../support/kubeconfig.js";
import { project } from "../../support/project.js";

/** Makes `import` look for the optional peer under a name that is not installed. */
const HIDE_CLIENT = {
  "hide.mjs": 'import { register } from "node:module"; register("./hooks.mjs", import.meta.url);',
  "hooks.mjs": `export const resolve = (name, context, next) =>
    next(name === "@kubernetes/client-node" ? "not-installed" : name, context);`,
};

test("without the optional client, apply says what to install", async () => {
  const kubeconfig = kubeconfigText({ server: await closedPort() });
  const cwd = project({ ...HIDE_CLIENT, kubeconfig, "a.json": JSON.stringify(crdOf("Anvil")) });
  const env = { NODE_OPTIONS: "--import ./hide.mjs" };
  const { status, stdout } = await crdgenApply(cwd, ["a.json", "--format", "json"], env);
  expect(status).toBe(2);
  expect(JSON.parse(stdout).diagnostics).toMatchObject([
    { code: "missing-client", fix: expect.stringContaining("npm install @kubernetes/client-node") },
  ]);
});
