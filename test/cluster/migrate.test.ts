import { describe, expect, test } from "vitest";
import { CrdMigration } from "../../src/commands/migrate/crd-migration.js";
import { planMigration } from "../../src/commands/migrate/plan.js";
import { connect } from "../../src/runtime/index.js";
import { codesOf, kubeconfigOf } from "../support/apply.js";
import { eventually, request, server } from "../support/cluster.js";
import { mergePatch, read, writesTo } from "../support/cluster-writes.js";
import {
  apply,
  cog,
  cogIn,
  CRD,
  listIn,
  NAME,
  NEW,
  OLD,
  prepare,
  prepareWithWebhook,
  refuseUpdates,
  relabellingWebhook,
  revisions,
  rewriteByHand,
  run,
  setVersions,
  SIZE,
  stored,
  version,
} from "../support/cogs.js";
import { crdgen, project } from "../support/project.js";
import { send } from "../support/send.js";

/** Migrates on the real server, and calls `before` ahead of each request, to change the cluster just then. */
async function runInterleaved(before) {
  const cluster = await connect({ kubeconfig: server.kubeconfig });
  const interleaved = { ...cluster, request: async (sent) => (await before(sent), cluster.request(sent)) };
  const migration = new CrdMigration(interleaved, planMigration(await read(CRD)), {});
  const codes = [];
  await migration.run((code) => codes.push(code)).catch((error) => codes.push(error.diagnostic?.code ?? error));
  return { ...migration.result, codes };
}

/** Runs `action` ahead of the first request that `matches`, and holds back all later ones until it is done. */
function onFirst(matches, action) {
  let done;
  return (sent) => (done ??= matches(sent) ? action() : undefined);
}

const isPatch = ({ method }) => method === "PATCH";
const isWrite = (sent) => isPatch(sent) && !sent.query.dryRun;

test.each(["Namespaced", "Cluster"])("%s objects are rewritten once, and a dry run writes nothing", async (scope) => {
  await prepare(["a", "b"], { scope });
  const counts = { objects: 2, rewritten: 2, removedVersions: ["v1alpha1"], outcome: "migrated", failed: [] };
  expect(await run({ dryRun: true })).toMatchObject({ ok: true, crds: [counts] });
  expect(await stored()).toEqual(["v1alpha1", "v1"]);
  const before = await revisions();

  const progress = [];
  expect(await run({ onProgress: (...call) => progress.push(call) })).toMatchObject({ ok: true, crds: [counts] });
  expect(progress).toEqual([1, 2].map((done) => [done, 2, NAME]));
  expect(await stored()).toEqual(["v1"]);
  expect((await revisions()).filter((revision) => before.includes(revision))).toEqual([]);

  const writes = await writesTo("cogs", "customresourcedefinitions");
  expect((await run()).crds).toMatchObject([{ outcome: "unchanged", objects: 2, rewritten: 0 }]);
  expect(await writesTo("cogs", "customresourcedefinitions")).toBe(writes);
});

test("the command says what it did", async () => {
  await prepare(["a"], { old: { ...OLD, served: false } });
  const { status, stdout } = await crdgen(project(), ["migrate", NAME, "--kubeconfig", server.kubeconfig]);
  expect([status, stdout.split("\n").slice(1)]).toEqual([
    0,
    [
      `${NAME} migrated`,
      "  1 of 1 object rewritten in v1",
      "  managedFields of unserved versions dropped from 1 object",
      "  v1alpha1 removed from status.storedVersions",
      "",
    ],
  ]);
});

test("a name that the cluster lacks stops the run before it writes", async () => {
  await prepare(["a"]);
  expect(codesOf(await run({ names: [NAME, "cog.apply.example.com"] }))).toEqual(["aborted", "crd-not-found"]);
  expect(await stored()).toEqual(["v1alpha1", "v1"]);
});

describe("managedFields", () => {
  const managersOf = async (name) => (await read(cogIn("v1", name))).metadata.managedFields.map((each) => each.manager);
  const whenGone = (gone) =>
    eventually(`${gone} is gone`, async () => (await send(server, "GET", listIn(gone))).status === 404);

  test.each([
    ["unserved", [{ ...OLD, served: false }, NEW]],
    ["removed", [NEW]],
  ])("of a version that is %s are dropped, others stay, and apply works afterwards", async (_state, versions) => {
    await prepareWithWebhook(["alone", "shared"]);
    expect((await run()).crds).toMatchObject([{ outcome: "migrated", managedFieldsDropped: 0 }]);
    await mergePatch(cogIn("v1", "shared"), "other", { metadata: { labels: { a: "b" } } });
    await setVersions(...versions);
    await whenGone("v1alpha1");

    expect((await run()).crds).toMatchObject([{ outcome: "migrated", rewritten: 2, managedFieldsDropped: 2 }]);
    expect([await managersOf("alone"), await managersOf("shared")]).toEqual([["crdgen-migrate"], ["other"]]);
    await setVersions(NEW);
    for (const name of ["alone", "shared"])
      expect((await apply(cog("v1", name, { size: 2 }))).body).toMatchObject({ spec: { size: 2 } });
  });

  test("keep an entry that is added between their reading and their replacement", async () => {
    await prepare(["a"], { old: { ...OLD, served: false } });
    const label = () => mergePatch(cogIn("v1", "a"), "other", { metadata: { labels: { a: "b" } } });
    expect(await runInterleaved(onFirst(isPatch, label))).toMatchObject({ outcome: "migrated", codes: [] });
    expect(await managersOf("a")).toEqual(["other"]);
  });

  test("are not cleared by a write while the webhook is down", async () => {
    const webhook = await prepareWithWebhook(["a"]);
    await run();
    await setVersions({ ...OLD, served: false }, version("v1beta1", { storage: false }), NEW);
    await whenGone("v1alpha1");
    await mergePatch(cogIn("v1beta1", "a"), "other", { metadata: { labels: { a: "b" } } });
    webhook.failsFor = () => true;
    expect((await run()).crds[0].failed).toMatchObject([{ message: expect.stringContaining("managedFields") }]);
    expect(await managersOf("a")).toEqual(["user", "other"]);
  });

  test("are put back if the webhook fails during the write itself", async () => {
    const webhook = await prepareWithWebhook(["a"]);
    await rewriteByHand("a");
    let writes = 0;
    const failFirstWrite = (sent) => {
      const fails = isWrite(sent) && writes++ === 0;
      webhook.failsFor = () => fails;
    };
    expect(await runInterleaved(failFirstWrite)).toMatchObject({ outcome: "migrated", codes: [] });
    expect([writes, await managersOf("a")]).toEqual([3, ["user"]]);
  });
});

describe("nothing is trimmed, and the objects are named,", () => {
  const many = (count) => Array.from({ length: count }, (_item, index) => `cog-${String(index).padStart(2, "0")}`);

  test("when the webhook is down", async () => {
    const webhook = await prepareWithWebhook(many(30));
    webhook.failsFor = () => true;
    const { status, stderr } = await crdgen(project(), ["migrate", NAME, "--kubeconfig", server.kubeconfig]);
    expect(status).toBe(1);
    expect(stderr).toMatch(/error\[object-not-migrated\][^]*default\/cog-00: .*out of order/);
    expect(stderr).toMatch(/error\[migration-incomplete\].*untried/);
    expect(await stored()).toEqual(["v1alpha1", "v1"]);
  });

  test("when it goes down halfway, so that no version can list them all", async () => {
    const webhook = await prepareWithWebhook(["a", "b", "c"]);
    await rewriteByHand("b");
    webhook.failsFor = () => true;
    // A change of the CRD empties the server's caches.
    await setVersions(OLD, { ...NEW, deprecated: true });
    await eventually("lists fail", async () => (await request("GET", `${listIn("v1")}?limit=9`)).status === 500);
    const result = await run();
    expect(codesOf(result)).toEqual(["failed", "object-not-migrated", "server-warning"]);
    expect(result.diagnostics[1].message).toContain("is deprecated");
    expect(result.crds[0].failed.map(({ name }) => name)).toEqual(["a", "b", "c"]);
    expect(await stored()).toEqual(["v1alpha1", "v1"]);
  });

  test("when one does not convert, and a second run finishes the work", async () => {
    const webhook = await prepareWithWebhook(["a", "b", "c"]);
    webhook.failsFor = (name) => name === "b";
    const failed = [{ namespace: "default", name: "b", message: expect.stringContaining("out of order") }];
    expect(await run()).toMatchObject({ outcome: "failed", crds: [{ outcome: "incomplete", rewritten: 2, failed }] });
    expect(await stored()).toEqual(["v1alpha1", "v1"]);
    webhook.failsFor = () => false;
    expect((await run()).crds).toMatchObject([{ outcome: "migrated", rewritten: 1 }]);
  });

  test("when a policy refuses one, in a dry run too", async () => {
    // A policy outlives its deletion by a moment, so no other test has an object of this name.
    await prepare(["a", "ice"]);
    await refuseUpdates("frozen", "object.metadata.name != 'ice'");
    await eventually("the policy holds", async () => !(await run({ dryRun: true })).ok);
    const result = await run();
    expect(codesOf(result)).toEqual(["failed", "object-not-migrated"]);
    expect(result.diagnostics[0].detail).toMatch(/^default\/ice: .*it is frozen\.$/);
    expect(await stored()).toEqual(["v1alpha1", "v1"]);
  });

  test("when the rewrite would prune a field, unless that is allowed", async () => {
    const old = version("v1alpha1", { storage: false }, { ...SIZE, colour: { type: "string" } });
    await prepare(["red"], { old, spec: { size: 1, colour: "red" } });
    const result = await run();
    expect(codesOf(result)).toEqual(["failed", "migration-loses-data"]);
    expect(result.diagnostics[0].detail).toBe("default/red: It would lose spec.colour.");
    expect((await read(cogIn("v1alpha1", "red"))).spec.colour).toBe("red");

    await setVersions({ ...old, served: false }, NEW);
    expect((await run()).diagnostics).toMatchObject([
      { code: "migration-loses-data", detail: "v1alpha1: spec.colour" },
    ]);
    expect(codesOf(await run({ allow: ["migration-loses-data"] }))).toEqual(["passed"]);
  });
});

describe("while it runs", () => {
  test("an object may be deleted, and another's change is kept", async () => {
    await prepare(["a", "b"]);
    const change = async () => {
      await request("DELETE", cogIn("v1", "a"));
      await mergePatch(cogIn("v1", "b"), "other", { spec: { size: 7 } });
    };
    expect(await runInterleaved(onFirst(isPatch, change))).toMatchObject({ outcome: "migrated", failed: [] });
    expect((await read(listIn("v1"))).items).toMatchObject([{ metadata: { name: "b" }, spec: { size: 7 } }]);
  });

  const moveBack = () => setVersions({ ...OLD, storage: true }, { ...NEW, storage: false });

  test.each([
    ["moves", moveBack],
    ["moves and comes back", () => moveBack().then(() => setVersions(OLD, NEW))],
  ])("nothing is trimmed if the storage version %s", async (_how, move) => {
    await prepare(["a"]);
    const result = await runInterleaved(onFirst(isPatch, move));
    expect(result).toMatchObject({ outcome: "incomplete", codes: ["migration-incomplete"] });
    expect(await stored()).toEqual(["v1alpha1", "v1"]);
  });

  test.each([
    ["migrated", () => mergePatch(CRD, "test", { metadata: { labels: { a: "b" } } })],
    ["incomplete", moveBack],
  ])("a write to the CRD just before the trimming is looked at, and leaves it %s", async (outcome, write) => {
    await prepare(["a"]);
    expect(await runInterleaved(onFirst(({ path }) => path.endsWith("/status"), write))).toMatchObject({ outcome });
  });

  test("an abort stops it without trimming", async () => {
    await prepare(Array.from({ length: 20 }, (_item, index) => `cog-${index}`));
    const controller = new AbortController();
    const result = await run({ signal: controller.signal, onProgress: () => controller.abort() });
    expect(codesOf(result)).toEqual(["aborted", "migration-incomplete"]);
    expect(result.crds[0].rewritten).toBeLessThan(20);
    expect(await stored()).toEqual(["v1alpha1", "v1"]);
  });
});

test("a storage version that is not served is reached only through a webhook", async () => {
  const { conversion } = await relabellingWebhook();
  await prepare(["a"]);
  await setVersions(OLD, { ...NEW, served: false });
  expect(codesOf(await run())).toEqual(["failed", "migration-incomplete"]);
  await mergePatch(CRD, "test", { spec: { conversion } });
  expect((await run()).diagnostics).toMatchObject([{ code: "migration-loses-data", detail: "v1: any field" }]);
  expect((await run({ accept: [{ code: "migration-loses-data", version: "v1" }] })).crds).toMatchObject([
    { outcome: "migrated", rewritten: 1 },
  ]);
});

test("a user who may only read gets no answer, and is told which rights are needed", async () => {
  await prepare(["a"]);
  const kubeconfig = await kubeconfigOf("reader", [{ apiGroups: ["*"], resources: ["*"], verbs: ["get", "list"] }]);
  expect(await run({ kubeconfig })).toMatchObject({
    outcome: "aborted",
    diagnostics: [{ code: "cluster-forbidden", fix: expect.stringContaining("patch its objects") }],
  });
});
