import { beforeAll, expect, test } from "vitest";
import { applyIfChanged, connect } from "../../src/runtime/index.js";
import { AWKWARD_STRINGS } from "../support/awkward-strings.js";
import { install, request, server } from "../support/cluster.js";
import { deleteAfterTest, mergePatch, read, serverSideApply, writesTo } from "../support/cluster-writes.js";
import { crdOf } from "../support/kubeconfig.js";

const PATH = "/apis/apply.example.com/v1/namespaces/default/gears/g";
const OURS = { fieldManager: "ours" };

let cluster;
beforeAll(async () => {
  cluster = await connect({ kubeconfig: server.kubeconfig });
});

function installGears() {
  const crd = crdOf("Gear", {
    size: { type: "integer", format: "int64" },
    colour: { type: "string" },
    teeth: { type: "integer", default: 12 },
    notes: { type: "array", items: { type: "string" } },
  });
  const [version] = crd.spec.versions;
  version.subresources = { status: {} };
  version.schema.openAPIV3Schema.properties.status = { type: "object", properties: { phase: { type: "string" } } };
  return install(JSON.stringify(crd));
}

const gear = (spec, metadata) => ({
  apiVersion: "apply.example.com/v1",
  kind: "Gear",
  metadata: { name: "g", ...metadata },
  spec,
});

const applyGear = (spec, options) => applyIfChanged(cluster, gear(spec), { ...OURS, ...options });

test("each call has one outcome, and a dry run only reports it", async () => {
  await installGears();
  const before = await writesTo("gears");
  expect((await applyGear({ size: 1 }, { dryRun: true })).outcome).toBe("created");
  expect((await applyGear({ size: 1 })).outcome).toBe("created");
  expect((await applyGear({ size: 1 })).outcome).toBe("unchanged");
  const changed = {
    outcome: "changed",
    paths: ["spec.size"],
    previous: { spec: { size: 1 } },
    object: { spec: { size: 2 } },
  };
  expect(await applyGear({ size: 2 }, { dryRun: true })).toMatchObject(changed);
  expect(await applyGear({ size: 2 })).toMatchObject(changed);
  expect(await writesTo("gears")).toBe(before + 2);
});

test("a field that we no longer set is a change, even where its value stays", async () => {
  await installGears();
  await applyGear({ size: 1, colour: "red", teeth: 12 });
  expect(await applyGear({ size: 1, teeth: 12 })).toMatchObject({ outcome: "changed", paths: ["spec.colour"] });
  expect(await applyGear({ size: 1 })).toMatchObject({ outcome: "changed", paths: ["spec.teeth"] });
  expect((await applyGear({ size: 1 })).outcome).toBe("unchanged");
  expect((await read(PATH)).spec).toEqual({ size: 1, teeth: 12 });
});

test("a conflict names the other manager, and is forced only on request", async () => {
  await installGears();
  await serverSideApply(PATH, "theirs", gear({ size: 1, colour: "red" }));
  expect((await applyGear({ size: 1 })).outcome).toBe("unchanged");
  await expect(applyGear({ size: 2 })).rejects.toMatchObject({
    code: "conflict",
    message: expect.stringContaining('spec.size is set by "theirs"'),
    conflicts: [{ path: "spec.size", manager: "theirs" }],
  });
  expect((await applyGear({ size: 2 }, { force: true })).object.spec).toMatchObject({ size: 2, colour: "red" });
});

test("a status is applied alone, and only to an object that exists", async () => {
  await installGears();
  const applyStatus = (metadata) =>
    applyIfChanged(
      cluster,
      { ...gear({ size: 9 }, metadata), status: { phase: "Cut" } },
      { ...OURS, subresource: "status" },
    );
  await expect(applyStatus()).rejects.toMatchObject({ code: "not-found" });
  const { metadata } = (await applyGear({ size: 1 })).object;
  expect(await applyStatus(metadata)).toMatchObject({ paths: ["status.phase"], object: { spec: { size: 1 } } });
  expect((await applyStatus()).outcome).toBe("unchanged");
  expect((await applyGear({ size: 1 })).outcome).toBe("unchanged");
  await expect(applyStatus(metadata)).rejects.toMatchObject({ code: "stale" });
});

test("another's write between our read and our dry run is not taken for a change", async () => {
  await installGears();
  await applyGear({ size: 1 });
  let interruptions = 0;
  const interrupted = {
    ...cluster,
    async request(sent) {
      if (sent.method === "PATCH" && interruptions++ === 0)
        await mergePatch(PATH, "theirs", { spec: { colour: "red" } });
      return cluster.request(sent);
    },
  };
  const result = await applyIfChanged(interrupted, gear({ size: 1 }), OURS);
  expect(result).toMatchObject({ outcome: "unchanged", object: { spec: { colour: "red" } } });
});

test("where others never pause, a field that one of them removed is still set again", async () => {
  await installGears();
  await applyGear({ size: 1 });
  const contested = {
    ...cluster,
    async request(sent) {
      if (sent.method === "GET" && sent.path === PATH) await applyGear({ size: 1 }, { force: true });
      if (sent.query?.dryRun) await mergePatch(PATH, "theirs", { spec: { size: null } });
      return cluster.request(sent);
    },
  };
  await applyIfChanged(contested, gear({ size: 1 }), OURS);
  expect((await read(PATH)).spec.size).toBe(1);
});

test.for([
  ["before the read", "not-found", ({ method, path }) => method === "GET" && path === PATH],
  ["before the dry run", "stale", ({ method }) => method === "PATCH"],
  ["before the write", "stale", ({ method, query }) => method === "PATCH" && !query.dryRun],
])("with a resourceVersion, an object that is deleted %s stays deleted", async ([, code, isNext]) => {
  await installGears();
  const { resourceVersion } = (await applyGear({ size: 1 })).object.metadata;
  const interrupted = {
    ...cluster,
    async request(sent) {
      if (isNext(sent)) await request("DELETE", PATH);
      return cluster.request(sent);
    },
  };
  await expect(applyIfChanged(interrupted, gear({ size: 2 }, { resourceVersion }), OURS)).rejects.toMatchObject({
    code,
  });
  expect((await request("GET", PATH)).status).toBe(404);
});

test("text that was cut inside a character is stored with U+FFFD, once", async () => {
  await installGears();
  const spec = { notes: ["a😀".slice(0, 2), "😀b".slice(1), "\\ud83d😀"] };
  expect((await applyGear(spec)).object.spec.notes).toEqual(["a\ufffd", "\ufffdb", "\\ud83d😀"]);
  expect((await applyGear(spec)).outcome).toBe("unchanged");
  await expect(applyIfChanged(cluster, gear({}, { name: "g\ud83d" }), OURS)).rejects.toMatchObject({
    code: "rejected",
  });
});

test("64-bit numbers and awkward text arrive, and come back, as they are", async () => {
  await installGears();
  const spec = { size: 2n ** 63n - 1n, notes: AWKWARD_STRINGS };
  expect((await applyGear(spec)).object.spec).toMatchObject(spec);
  expect((await applyGear(spec)).outcome).toBe("unchanged");
  expect((await applyGear({ ...spec, size: spec.size - 1n })).paths).toEqual(["spec.size"]);
});

test("an unknown field, a bad value and an unknown kind are told apart from a failing server", async () => {
  await installGears();
  await expect(applyGear({ sise: 1 })).rejects.toMatchObject({
    code: "rejected",
    message: expect.stringContaining("sise"),
  });
  await expect(applyIfChanged(cluster, gear({}, { name: "G_" }), OURS)).rejects.toMatchObject({
    code: "rejected",
    problems: [{ path: "metadata.name" }],
  });
  await expect(applyIfChanged(cluster, { ...gear({}), kind: "Cog" }, OURS)).rejects.toThrow("does not serve Cog in");
});

test("built-in kinds work too, with or without a namespace", async () => {
  deleteAfterTest("/api/v1/namespaces/default/secrets/key");
  deleteAfterTest("/apis/rbac.authorization.k8s.io/v1/clusterroles/crdgen:reader");
  const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "key" }, stringData: { a: "b" } };
  const role = { apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole", metadata: { name: "crdgen:reader" } };
  const outcomes = [];
  for (const object of [secret, secret, role, role])
    outcomes.push((await applyIfChanged(cluster, object, OURS)).outcome);
  expect(outcomes).toEqual(["created", "unchanged", "created", "unchanged"]);
});

test("empty annotations: a textual check finds a mismatch and writes on every pass, and ours finds none", async () => {
  await installGears();
  const wanted = gear({ size: 1 }, { annotations: {}, labels: {}, finalizers: [] });
  await request("POST", PATH.replace(/\/g$/, ""), wanted);
  const revision = async () => (await read(PATH)).metadata.resourceVersion;

  const naive = new Set();
  for (let pass = 0; pass < 3; pass++) {
    const { annotations } = (await read(PATH)).metadata;
    if (JSON.stringify(annotations) !== JSON.stringify(wanted.metadata.annotations))
      await serverSideApply(PATH, "naive", wanted);
    naive.add(await revision());
    // The server records the time of a change in whole seconds.
    await new Promise((resolve) => setTimeout(resolve, 1100));
  }
  expect(naive.size).toBe(3);

  const before = [await revision(), await writesTo("gears")];
  for (let pass = 0; pass < 3; pass++) expect((await applyIfChanged(cluster, wanted, OURS)).outcome).toBe("unchanged");
  expect([await revision(), await writesTo("gears")]).toEqual(before);
});
