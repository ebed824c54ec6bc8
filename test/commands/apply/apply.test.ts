import { expect, test } from "vitest";
import { apply, loadConfig } from "../../../src/index.js";
import { closedPort, crdgenApply, crdOf, kubeconfigText, stubServer } from "../../support/kubeconfig.js";
import { project } from "../../support/project.js";

const CRD = JSON.stringify(crdOf("Anvil"));

async function applyAt(server, files, options) {
  const cwd = project({ kubeconfig: kubeconfigText({ server }), "crds/a.json": CRD, ...files });
  const { outcome, diagnostics } = await apply({ cwd, files: ["crds"], kubeconfig: "kubeconfig", ...options });
  return [outcome, ...diagnostics.map(({ code }) => code)];
}

test.each([
  ["bad-yaml", { "crds/b.yaml": "a: [" }, {}],
  ["no-crds", { "crds/a.json": '{"apiVersion": "v1", "kind": "ConfigMap"}' }, {}],
  ["crd-given-twice", { "crds/b.json": JSON.stringify(crdOf("Anvil", {})) }, {}],
  ["malformed-crd", { "crds/a.json": CRD.replace("anvils.apply.example.com", "..") }, {}],
  ["unreadable-input", {}, { files: ["nowhere"] }],
  ["usage", {}, { exitCode: true }],
  ["insecure-connection", {}, { strict: true }],
])("%s stops it before any request", async (code, files, options) => {
  const { url, requests } = await stubServer((response) => response.writeHead(400).end());
  expect(await applyAt(url, files, options)).toEqual(["aborted", code]);
  expect(requests).toEqual([]);
});

test.each([
  ["cluster-timeout", () => undefined, 0.2],
  ["cluster-unreachable", (response) => response.end("{}"), 30],
  ["cluster-unavailable", (response) => response.writeHead(429).end(), 30],
])("%s is no answer", async (code, answer, timeoutSeconds) => {
  const { url } = await stubServer(answer);
  expect(await applyAt(url, {}, { timeoutSeconds })).toEqual(["aborted", "insecure-connection", code]);
});

test("a warning of the server is reported once, and too many are cut short", async () => {
  const warning = Array.from({ length: 60 }, (_, index) => `299 - "number ${index}"`);
  const { url } = await stubServer((response) => response.writeHead(403, { warning: [warning[0], ...warning] }).end());
  const codes = await applyAt(url, {}, {});
  expect(codes.filter((code) => code === "server-warning")).toHaveLength(51);
  expect(await applyAt(url, {}, { allow: ["server-warning"] })).toEqual([
    "aborted",
    "insecure-connection",
    "cluster-forbidden",
  ]);
});

test("an unreachable server is named with its context, and the files are those that generate writes", async () => {
  const server = await closedPort();
  const cwd = project({
    kubeconfig: kubeconfigText({ server }, {}, "staging"),
    "crdgen.yaml": "paths: [api]\nout: crds",
    "crds/a.json": CRD,
  });
  const { status, stderr } = await crdgenApply(cwd);
  expect(status).toBe(2);
  expect(stderr).toContain(`error[cluster-unreachable]: Cannot reach ${server}: the connection was refused.`);
  expect(stderr).toContain(`Context staging (${server})`);
});

test.each([
  ["paths: [api]", "config/crd/bases"],
  ["paths: [api]\nout: crds", "crds"],
])("with the settings %j, the library reads %s and not the sources", async (settings, folder) => {
  const cwd = project({ "crdgen.yaml": settings, "api/a.json": CRD, [`${folder}/a.yaml`]: "a: [" });
  const { diagnostics } = await apply({ ...(await loadConfig(cwd)).config, cwd, kubeconfig: "none" });
  expect(diagnostics).toMatchObject([{ code: "bad-yaml", file: `${folder}/a.yaml` }]);
});

test("with no kubeconfig it says so", async () => {
  const { status, stderr } = await crdgenApply(project({ "a.json": CRD }), ["a.json"], { KUBECONFIG: "" });
  expect([status, stderr]).toEqual([2, expect.stringContaining("error[bad-kubeconfig]: There is no kubeconfig at")]);
});
