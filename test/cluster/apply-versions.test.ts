// Removing a version that the managedFields of objects still name.
import { expect, test } from "vitest";
import { apply as applyFiles } from "../../src/index.js";
import { codesOf, kubeconfigOf } from "../support/apply.js";
import { eventually, server } from "../support/cluster.js";
import {
  apply,
  cog,
  listIn,
  NEW,
  OLD,
  prepare,
  prepareWithWebhook,
  run,
  setVersions,
  SIZE,
  version,
} from "../support/cogs.js";
import { crdOf } from "../support/kubeconfig.js";
import { project } from "../support/project.js";
import { send } from "../support/send.js";

const UNSERVED = { ...OLD, served: false };

function applyVersions(versions, { spec, ...options } = {}) {
  const cwd = project({ "crd.json": JSON.stringify(crdOf("Cog", SIZE, { versions, ...spec })) });
  const flags = { forceConflicts: true, allowBreaking: true };
  return applyFiles({ cwd, files: ["crd.json"], kubeconfig: server.kubeconfig, ...flags, ...options });
}

const whenGone = () =>
  eventually("v1alpha1 is gone", async () => (await send(server, "GET", listIn("v1alpha1"))).status === 404);

test("the server lets such a version go, and then fails each server-side apply", async () => {
  await prepare(["a"]);
  await run();
  await setVersions(NEW);
  await whenGone();
  expect((await apply(cog("v1", "a", { size: 2 }))).status).toBe(500);
});

test("apply refuses it whatever the flags say, and the fix works", async () => {
  const deprecated = { ...OLD, deprecated: true };
  await prepare(["a", "moved"], { old: deprecated });
  await run();
  await apply(cog("v1", "moved", { size: 2 }));
  const refused = await applyVersions([NEW], { allow: ["version-still-managed"] });
  expect(refused).toMatchObject({
    outcome: "failed",
    crds: [{ outcome: "refused" }],
    diagnostics: [{ code: "version-still-managed", file: "crd.json", detail: 'default/a: "user"' }],
  });

  expect(codesOf(await applyVersions([UNSERVED, NEW]))).toEqual(["passed"]);
  expect(codesOf(await applyVersions([NEW], { dryRun: true }))).toEqual(["failed", "version-still-managed"]);
  const [, name] = /"crdgen migrate (.*?)"/.exec(refused.diagnostics[0].fix);
  expect(codesOf(await run({ names: [name] }))).toEqual(["passed"]);
  expect(codesOf(await applyVersions([NEW]))).toEqual(["passed"]);
  await whenGone();
  expect((await apply(cog("v1", "a", { size: 2 }))).status).toBe(200);
});

test("a user who may not list the objects is stopped only if a version goes, until that is accepted", async () => {
  await prepare([]);
  await run();
  const kubeconfig = await kubeconfigOf("installer", [
    { apiGroups: ["apiextensions.k8s.io"], resources: ["*"], verbs: ["*"] },
  ]);
  expect(codesOf(await applyVersions([UNSERVED, NEW], { kubeconfig }))).toEqual(["passed"]);
  const stopped = await applyVersions([NEW], { kubeconfig });
  expect(codesOf(stopped)).toEqual(["failed", "managed-fields-unchecked"]);
  expect(stopped.diagnostics[0].fix).toContain('{ code: managed-fields-unchecked, kind: "Cog", version: "v1alpha1" }');
  const accept = [{ code: "managed-fields-unchecked", kind: "Cog", version: "v1alpha1" }];
  expect(codesOf(await applyVersions([NEW], { kubeconfig, accept }))).toEqual(["passed"]);
});

test("objects that the webhook cannot convert are not taken for none", async () => {
  const beta = version("v1beta1", { storage: false });
  const webhook = await prepareWithWebhook(["a"]);
  webhook.failsFor = () => true;
  await setVersions(UNSERVED, beta, NEW);
  await whenGone();
  const result = await applyVersions([UNSERVED, NEW], { spec: { conversion: webhook.conversion }, dryRun: true });
  expect(codesOf(result)).toEqual(["failed", "managed-fields-unchecked"]);
});
