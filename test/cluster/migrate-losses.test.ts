import { expect, test } from "vitest";
import { conversionHandler, defineConversion } from "../../src/runtime/index.js";
import { codesOf } from "../support/apply.js";
import { server } from "../support/cluster.js";
import { mergePatch, read } from "../support/cluster-writes.js";
import {
  apply,
  cog,
  cogIn,
  NAME,
  OLD,
  prepare,
  prepareWithWebhook,
  rewriteByHand,
  run,
  setVersions,
  SIZE,
  stored,
  version,
  whenServed,
} from "../support/cogs.js";
import { crdOf } from "../support/kubeconfig.js";
import { crdgen, project } from "../support/project.js";
import { serveConversion } from "../support/webhook.js";

const TEXT = { type: "string" };
const TEETH = { type: "array", items: { type: "object", properties: { id: TEXT, late: TEXT } } };
const FIELDS = { ...SIZE, late: TEXT, teeth: TEETH };
const BOTH = { old: version("v1alpha1", { storage: false }, FIELDS), next: version("v1", {}, FIELDS) };

/** What a webhook that does not know the fields named `late` does, in either direction. */
const withoutLate = (object) =>
  JSON.parse(JSON.stringify(object, (key, value) => (key === "late" ? undefined : value)));

const specOf = async (name, within) => (await read(cogIn(within, name))).spec;

test("it stops at each field that the webhook drops, until the entry that it shows is accepted", async () => {
  const spec = { size: 1, late: "x", teeth: [{ id: "a" }, { id: "b", late: "y" }] };
  const webhook = await prepareWithWebhook(["lossy"], { ...BOTH, spec });
  await whenServed("v1");
  await apply(cog("v1alpha1", "plain"));
  webhook.change = withoutLate;

  const entryFor = (path) => `{ code: migration-loses-data, kind: "Cog", version: "v1alpha1", path: "${path}" }`;
  const entries = ["spec.late", "spec.teeth[*].late"].map(entryFor);
  for (const dryRun of [true, false]) {
    expect(await run({ dryRun })).toMatchObject({
      outcome: "failed",
      crds: [{ outcome: "incomplete", failed: [{ name: "lossy" }] }],
      diagnostics: [
        {
          code: "migration-loses-data",
          detail: "default/lossy: It would lose spec.late, spec.teeth[1].late.",
          fix: expect.stringContaining(entries.join(", ")),
        },
      ],
    });
  }
  const accepting = (accepted) =>
    crdgen(project({ "crdgen.yaml": `accept: [${accepted}]` }), ["migrate", NAME, "--kubeconfig", server.kubeconfig]);
  expect(await accepting(entries[0])).toMatchObject({ status: 1, stderr: expect.stringContaining("lose spec.teeth") });
  expect([await specOf("lossy", "v1alpha1"), await stored()]).toEqual([spec, ["v1alpha1", "v1"]]);
  expect(await accepting(entries)).toMatchObject({ status: 0 });
  expect(await specOf("lossy", "v1")).toEqual(withoutLate(spec));
});

test("an object that is in the storage version already keeps a field that the webhook drops", async () => {
  const webhook = await prepareWithWebhook(["a"], { ...BOTH, spec: { late: "x" } });
  await rewriteByHand("a");
  webhook.change = withoutLate;
  expect(codesOf(await run())).toEqual(["passed"]);
  expect(await specOf("a", "v1")).toEqual({ late: "x" });
});

test("objects that are stored in different old versions are each compared in their own", async () => {
  const webhook = await prepareWithWebhook(["alpha"], {
    ...BOTH,
    next: { ...BOTH.next, name: "v1beta1" },
    spec: { late: "x" },
  });
  await whenServed("v1beta1");
  await apply(cog("v1beta1", "beta", { late: "y" }));
  webhook.change = withoutLate;
  await setVersions(BOTH.old, { ...BOTH.old, name: "v1beta1" }, BOTH.next);
  expect((await run()).crds[0].failed.map(({ name }) => name)).toEqual(["alpha", "beta"]);
});

test("a changed value is a loss, and a new default or annotation is none", async () => {
  const next = version("v1", {}, { ...SIZE, colour: { ...TEXT, default: "red" } });
  const webhook = await prepareWithWebhook(["a"], { next, spec: { size: 90 } });
  webhook.change = (object) => ({ ...object, spec: { size: 60 } });
  expect((await run()).crds[0].failed).toMatchObject([{ message: "It would lose spec.size." }]);
  const annotations = { seen: "yes" };
  webhook.change = (object) => ({ ...object, metadata: { ...object.metadata, annotations }, spec: { size: 90 } });
  expect(codesOf(await run())).toEqual(["passed"]);
});

test("behind a webhook, a stored version that is not served stops it, since nothing can be compared", async () => {
  await prepareWithWebhook(["a"], { old: { ...OLD, served: false } });
  const { diagnostics } = await run();
  expect(diagnostics).toMatchObject([{ code: "migration-loses-data", detail: "v1alpha1: any field" }]);
  expect(diagnostics[0].fix).toContain('{ code: migration-loses-data, kind: "Cog", version: "v1alpha1", path: "." }');
  const entry = { code: "migration-loses-data", kind: "Cog", version: "v1alpha1" };
  expect(codesOf(await run({ accept: [{ ...entry, path: "spec.size" }] }))).toContain("failed");
  expect(codesOf(await run({ accept: [entry] }))).toEqual(["passed"]);
});

test("a saved value that the webhook does not restore is a loss, and one whose parent was removed is none", async () => {
  const boxOf = (properties) => ({ type: "object", properties: { id: TEXT, ...properties } });
  const old = version("v1alpha1", { storage: false }, { ...SIZE, box: boxOf() });
  const next = version("v1", {}, { ...SIZE, late: TEXT, box: boxOf({ lid: TEXT }) });
  const handlerOf = (hub) =>
    conversionHandler(
      [defineConversion({ crd: crdOf("Cog", SIZE, { versions: [old, hub] }), hub: "v1", spokes: { v1alpha1: {} } })],
      { onWarning() {} },
    );
  let handler = handlerOf(next);
  const conversion = await serveConversion((...args) => handler(...args));
  await prepare([], { old: { ...old, storage: true }, next: { ...next, storage: false }, conversion });
  await whenServed("v1");
  await apply(cog("v1", "late", { late: "x" }));
  await apply(cog("v1", "boxless", { box: { id: "a", lid: "on" } }));
  await mergePatch(cogIn("v1alpha1", "boxless"), "other", { spec: { box: null } });
  await setVersions(old, next);

  handler = handlerOf(version("v1", {}, { ...SIZE, late: { type: "integer" }, box: boxOf({ lid: TEXT }) }));
  expect((await run()).crds[0].failed).toMatchObject([{ name: "late", message: "It would lose spec.late." }]);
  handler = handlerOf(next);
  expect(codesOf(await run())).toEqual(["passed"]);
  expect(await specOf("late", "v1")).toEqual({ late: "x" });
});

test("our own reads in a deprecated version bring no warning", async () => {
  await prepareWithWebhook(["a"], { old: { ...OLD, deprecated: true } });
  expect(codesOf(await run())).toEqual(["passed"]);
});
