import { expect, test } from "vitest";
import { migrate } from "../../../src/index.js";
import { closedPort, kubeconfigText, stubServer } from "../../support/kubeconfig.js";
import { project } from "../../support/project.js";

async function migrateAt(server, options) {
  const cwd = project({ kubeconfig: kubeconfigText({ server }) });
  const { outcome, diagnostics } = await migrate({
    cwd,
    names: ["cogs.example.com"],
    kubeconfig: "kubeconfig",
    ...options,
  });
  return [outcome, ...diagnostics.map(({ code }) => code)];
}

test.each([
  ["usage", { names: [] }],
  ["usage", { names: ["cogs"] }],
  ["usage", { names: ["Cog.example.com"] }],
  ["usage", { names: ["cogs.example.com/status"] }],
  ["usage", { timeoutSeconds: 0 }],
  ["usage", { allow: ["nothing"] }],
  ["insecure-connection", { strict: true }],
])("%s, for %j, stops it before any request", async (code, options) => {
  const { url, requests } = await stubServer((response) => response.writeHead(400).end());
  expect(await migrateAt(url, options)).toEqual(["aborted", code]);
  expect(requests).toEqual([]);
});

test("a server that cannot be reached is no answer", async () => {
  expect(await migrateAt(await closedPort())).toEqual(["aborted", "cluster-unreachable"]);
});
