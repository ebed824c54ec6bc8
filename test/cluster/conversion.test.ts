// A conversion behind a real server, which prunes, defaults and merges between two conversions.
import { expect, test } from "vitest";
import { conversionHandler } from "../../src/runtime/index.js";
import { install, request, server } from "../support/cluster.js";
import { fullOven, oven, ovenCrd, ovens } from "../support/oven.js";
import { send } from "../support/send.js";
import { serveConversion } from "../support/webhook.js";

const VERSIONS = ["v2", "v1", "v1alpha1"];
const MERGE = "application/merge-patch+json";

const pathOf = (version, rest = "") => `/apis/bakery.example.com/${version}/ovens/deck${rest}`;

async function must(...args) {
  const { status, body } = await request(...args);
  expect(status, body.message).toBeLessThan(300);
  return body;
}

const get = (version) => must("GET", pathOf(version));
const apply = (object, manager) =>
  must(
    "PATCH",
    pathOf(object.apiVersion.split("/")[1], `?fieldManager=${manager}`),
    object,
    "application/apply-patch+yaml",
  );

async function installOvens(storage) {
  const crd = ovenCrd();
  crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.serial = { type: "integer", format: "int64" };
  const converter = ovens({}, crd);
  for (const version of crd.spec.versions) {
    const specReplicasPath = version.name === "v1alpha1" ? ".spec.heat" : ".spec.celsius";
    version.storage = version.name === storage;
    version.subresources = { status: {}, scale: { specReplicasPath, statusReplicasPath: ".status.baked" } };
  }
  crd.spec.conversion = await serveConversion(conversionHandler([converter]));
  await install(JSON.stringify(crd));
  const { spec, status } = fullOven();
  await apply(oven("v2", spec), "owner");
  await must("PATCH", pathOf("v2", "/status"), { status }, MERGE);
  return converter;
}

test.for(VERSIONS)("stored as %s, every kind of write through every version loses nothing", async (storage) => {
  const { warnings } = await installOvens(storage);
  await must("PATCH", pathOf("v2"), '{"spec":{"serial":9007199254740993}}', MERGE);
  await must("PATCH", pathOf("v1alpha1"), { spec: { bell: true, bakeFor: "2h" } }, MERGE);
  for (const [index, version] of VERSIONS.entries()) {
    await must("PATCH", pathOf(version), { metadata: { labels: { [version]: "seen" } } }, MERGE);
    await must("PATCH", pathOf(version, "/status"), { status: { baked: 10 + index } }, MERGE);
    await must("PATCH", pathOf(version, "/scale"), { spec: { replicas: 100 + index } }, MERGE);
  }
  const hub = await get("v2");
  expect(hub.spec).toEqual({ ...fullOven().spec, celsius: 102, bakeMinutes: 120, serial: 2 ** 53 });
  expect(hub.status).toEqual({ baked: 12, fault: "none" });
  expect((await send(server, "GET", pathOf("v2"))).text).toContain('"serial":9007199254740993');
  expect((await get("v1alpha1")).spec).toMatchObject({ bell: true, bakeFor: "2h" });

  for (const version of VERSIONS) await must("PUT", pathOf(version), (await send(server, "GET", pathOf(version))).text);
  expect((await get("v2")).metadata.resourceVersion).toBe(hub.metadata.resourceVersion);
  expect(warnings).toEqual([]);
});

test.for(VERSIONS)(
  "stored as %s, managers that apply through different versions keep their own fields",
  async (storage) => {
    const { warnings } = await installOvens(storage);
    const { spec } = fullOven();
    const extra = { id: "extra", count: 1 };
    await apply(oven("v1alpha1", { bell: true, trays: [extra] }), "guest");
    expect((await get("v2")).spec).toEqual({ ...spec, trays: [...spec.trays, { id: "extra", loaves: 1 }] });

    const fewer = { ...spec, celsius: undefined, fuel: "Gas", trays: [spec.trays[1]] };
    await apply(oven("v2", fewer), "owner");
    expect((await get("v1alpha1")).spec).toMatchObject({ bell: true, trays: expect.arrayContaining([extra]) });

    await apply(oven("v1alpha1", { model: "m" }), "guest");
    expect((await get("v2")).spec).toEqual(fewer);
    expect(warnings).toEqual([]);
  },
);

test("an apply removes a saved field, also while a manager of a version without it owns something", async () => {
  await installOvens("v1");
  const { spec } = fullOven();
  await apply(oven("v2", { ...spec, door: undefined }), "owner");
  expect((await get("v2")).spec.door).toBeUndefined();

  await apply(oven("v1alpha1", { model: "m" }), "guest");
  await apply(oven("v2", { ...spec, door: undefined, fuel: undefined }), "owner");
  expect((await get("v2")).spec.fuel).toBeUndefined();
});
