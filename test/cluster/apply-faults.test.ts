// What stops `generate` stops `apply` too, judged on the CRD as the cluster will have it.
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { apply, generate } from "../../src/index.js";
import { ANVILS, applyAll, codesOf, outcomesOf, projectOf, WIDER } from "../support/apply.js";
import { request, server } from "../support/cluster.js";
import { mergePatch } from "../support/cluster-writes.js";
import { crdgenApply, crdOf } from "../support/kubeconfig.js";
import { crdgen, project, write } from "../support/project.js";

const TEXT = { type: "string" };
const CHECK = { dryRun: true, exitCode: true };
const WEBHOOK = {
  strategy: "Webhook",
  webhook: { conversionReviewVersions: ["v1"], clientConfig: { url: "https://127.0.0.1:1/convert" } },
};

const rule = (written) => ({ "x-kubernetes-validations": [{ rule: written }] });
const withField = (size) => crdOf("Anvil", { size });
const versionOf = (properties, rest) => ({ ...crdOf("Anvil", properties).spec.versions[0], ...rest });
const withVersions = (...versions) => crdOf("Anvil", undefined, { versions });
const twoVersions = (stored, other) =>
  withVersions(versionOf(stored), versionOf(other, { name: "v2", storage: false }));
const entryIn = ({ fix }) => /add (\{ code: .* \}) to accept/.exec(fix)[1];

const SKEWED = twoVersions(WIDER, { size: WIDER.size });
const scale = { specReplicasPath: ".spec.count", statusReplicasPath: ".status.count" };

test.each([
  ["version-loses-data", SKEWED],
  ["version-bypasses-rule", twoVersions({ size: { ...TEXT, ...rule("self == oldSelf") } }, { size: TEXT })],
  ["unusable-bound", withField({ type: "number", minimum: 0.5 })],
  ["ignored-format", withField({ ...TEXT, format: "url" })],
  ["ignored-key", withField({ type: "array", items: { ...TEXT, const: "a" } })],
  ["pruned-empty", withField({ type: "array", items: { type: "object" } })],
  ["required-but-pruned", withField({ type: "object", properties: { a: TEXT }, required: ["b"] })],
  ["bad-map-default", withField({ type: "object", additionalProperties: { ...TEXT, default: 1 } })],
  ["rule-optional-field", withField({ type: "object", properties: { a: TEXT }, ...rule("self.a != ''") })],
  ["dead-scale-path", withVersions(versionOf(undefined, { subresources: { scale } }))],
])("%s stops it before any write, until the entries that it shows are accepted", async (code, crd) => {
  const { outcome, crds, ...result } = await applyAll([crd], { allowBreaking: true });
  const diagnostics = result.diagnostics.filter((each) => each.code !== "server-warning");
  expect([outcome, crds[0].outcome, new Set(diagnostics.map((each) => `${each.severity} ${each.code}`))]).toEqual([
    "failed",
    "refused",
    new Set([`error ${code}`]),
  ]);
  expect((await request("GET", ANVILS)).status).toBe(404);
  const accept = diagnostics.map((each) => parse(entryIn(each)));
  const elsewhere = accept.map((entry) => ({ ...entry, kind: "Bolt" }));
  expect((await applyAll([crd], { dryRun: true, accept: elsewhere })).ok).toBe(false);
  expect((await applyAll([crd], { dryRun: true, accept })).ok).toBe(true);
});

test("a key that a CRD's file has twice stops it, and one in another file does not", async () => {
  const cwd = projectOf(crdOf("Anvil"));
  write(cwd, { "crds/other.yaml": "{ apiVersion: v1, kind: ConfigMap, data: { a: b, a: c } }" });
  const run = async (options) =>
    codesOf(await apply({ cwd, files: ["crds"], kubeconfig: "kubeconfig", dryRun: true, ...options }));
  expect(await run()).toEqual(["passed"]);
  const text = JSON.stringify(withField({ type: "integer", maximum: 1 }));
  write(cwd, { "crds/0.json": text.replace('"maximum":1', '"maximum":1,"maximum":2') });
  expect(await run()).toEqual(["aborted", "duplicate-key"]);
  expect(await run({ allow: ["duplicate-key"] })).toEqual(["passed"]);
  expect(await run({ accept: [{ code: "duplicate-key" }] })).toEqual(["passed"]);
});

test("under conversion: external it stops until the cluster has the webhook, which is then no drift", async () => {
  const external = { conversion: "external" };
  expect(codesOf(await applyAll([SKEWED], external))).toEqual(["failed", "version-loses-data"]);
  await applyAll([crdOf("Anvil", WIDER)]);
  await mergePatch(ANVILS, "kustomize", { spec: { conversion: WEBHOOK } });
  expect(codesOf(await applyAll([SKEWED], external))).toEqual(["passed"]);
  expect(codesOf(await applyAll([SKEWED], { ...external, ...CHECK }))).toEqual(["passed"]);
  expect(codesOf(await applyAll([SKEWED], CHECK))).toEqual(["failed", "field-kept", "cluster-drift"]);
});

test("a field that is kept fails the drift check, unless it is accepted", async () => {
  await applyAll([crdOf("Anvil")]);
  await mergePatch(ANVILS, "someone", { spec: { names: { shortNames: ["an"] } } });
  const result = await applyAll([crdOf("Anvil")], CHECK);
  expect([...codesOf(result), ...outcomesOf(result)]).toEqual(["failed", "field-kept", "cluster-drift", "unchanged"]);
  expect(result.diagnostics[1].detail).toBe("spec.names.shortNames");
  const accept = [parse(entryIn(result.diagnostics[0]))];
  expect(codesOf(await applyAll([crdOf("Anvil")], { ...CHECK, accept }))).toEqual(["passed"]);
  await mergePatch(ANVILS, "someone", { spec: { names: { categories: ["iron"] } } });
  expect((await applyAll([crdOf("Anvil")], { ...CHECK, accept })).ok).toBe(false);
});

test("an @allow in the types lets their CRD pass, also from another folder", async () => {
  const types = (spec) =>
    `/** @resource ${spec && "@storageVersion"} @group apply.example.com */\nexport interface Anvil { apiVersion: string; kind: string; metadata: {}; spec: { size?: string; ${spec} } }`;
  const tagged = types("\n/** @allow version-loses-data Nobody writes through v1beta1. */\ncolour?: string");
  const cwd = projectOf(crdOf("Anvil"));
  write(cwd, { "crdgen.yaml": "paths: [types]", "types/v1/anvil.ts": tagged, "types/v1beta1/anvil.ts": types("") });
  expect(await generate({ cwd, paths: ["types"] })).toMatchObject({ ok: true, diagnostics: [] });
  const args = ["apply", "--dry-run", "--config", join(cwd, "crdgen.yaml"), "--kubeconfig", server.kubeconfig];
  expect(await crdgen(project(), args)).toMatchObject({ status: 0, stderr: "" });
  write(cwd, { "types/v1/anvil.ts": types("colour?: string") });
  expect(await crdgenApply(cwd)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("error[version-loses-data]"),
  });
});
