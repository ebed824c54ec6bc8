// Each warning promises some harm. The server shows that the harm is real.
import { expect, onTestFinished, test } from "vitest";
import { checkCrd } from "../../src/apiserver/check/check-crd.js";
import { FILE_VOCABULARY } from "../../src/apiserver/check/vocabulary.js";
import { CRDS, eventually, install, kubectl, request } from "../support/cluster.js";
import { heavyCrd, kiteCrd } from "../support/kite-crd.js";

const KITES_CRD = `${CRDS}/kites.example.com`;

const codesOf = async (crd) => (await checkCrd(crd, FILE_VOCABULARY)).map(({ code }) => code);

async function createKite(field, spec) {
  await install(JSON.stringify(kiteCrd({ field })));
  const kite = { apiVersion: "example.com/v1", kind: "Kite", metadata: { name: "k" }, spec };
  return request("POST", "/apis/example.com/v1/kites?dryRun=All", kite);
}

test.each([
  ["unusable-bound", { type: "integer", maximum: 2 ** 63 }, 1],
  ["unusable-bound", { type: "number", multipleOf: 0.5 }, 1],
  ["unusable-bound", { type: "number", maximum: 1.5, exclusiveMaximum: true }, 1],
  ["required-but-pruned", { type: "object", properties: { a: { type: "string" } }, required: ["b"] }, { b: "c" }],
  ["bad-map-default", { type: "object", additionalProperties: { type: "string", default: 1 } }, { a: null }],
])("%s: with %j the server refuses %j", async (code, field, spec) => {
  expect(await codesOf(kiteCrd({ field }))).toEqual([code]);
  expect((await createKite(field, spec)).status).toBe(422);
});

test.each([
  [["pruned-empty"], { type: "object" }, { a: 1 }, {}],
  [
    [],
    { type: "array", items: { type: "object" }, "x-kubernetes-preserve-unknown-fields": true },
    [{ a: 1 }],
    [{ a: 1 }],
  ],
  [["unusable-bound"], { type: "number", minimum: 0.5 }, 0, 0],
  [["ignored-format"], { type: "string", format: "url" }, "no url", "no url"],
  [["ignored-key"], { type: "array", items: { type: "string", const: "a" } }, ["b"], ["b"]],
])("%j: with %j the server stores %j as %j", async (codes, field, spec, stored) => {
  expect(await codesOf(kiteCrd({ field }))).toEqual(codes);
  expect((await createKite(field, spec)).body.spec).toEqual(stored);
});

test("required-status: the server refuses a new object, even with a status", async () => {
  const root = { type: "object", properties: { status: { type: "string" } }, required: ["status"] };
  const crd = kiteCrd({ root, version: { subresources: { status: {} } } });
  expect(await codesOf(crd)).toEqual(["required-status"]);
  await install(JSON.stringify(crd));
  const kite = { apiVersion: "example.com/v1", kind: "Kite", metadata: { name: "k" }, status: "a" };
  expect((await request("POST", "/apis/example.com/v1/kites?dryRun=All", kite)).body.message).toContain(
    "status: Required",
  );
});

test("bad-ca-bundle: the CRD is not established", async () => {
  const clientConfig = { service: { name: "a", namespace: "b" }, caBundle: "Cg==" };
  const conversion = { strategy: "Webhook", webhook: { conversionReviewVersions: ["v1"], clientConfig } };
  const crd = kiteCrd({ spec: { conversion } });
  expect(await codesOf(crd)).toEqual(["bad-ca-bundle"]);
  expect((await request("POST", CRDS, crd)).status).toBe(201);
  onTestFinished(async () => {
    await request("DELETE", KITES_CRD);
    await eventually("the CRD is gone", async () => (await request("GET", KITES_CRD)).status === 404);
  });
  await eventually("the bundle is refused", async () => {
    const { conditions } = (await request("GET", KITES_CRD)).body.status;
    return conditions?.some(({ reason }) => reason === "InvalidCABundle");
  });
});

test.each([
  ["a", 261_500, false],
  ["a", 261_900, true],
  ["<", 43_500, false],
  ["<", 43_700, true],
])("too-big-to-apply: with %s %d times, client-side apply fails: %s", async (letter, count, fails) => {
  const crd = heavyCrd(letter.repeat(count));
  expect(await codesOf(crd)).toEqual(fails ? ["too-big-to-apply"] : []);
  const { stderr } = await kubectl(["apply", "--dry-run=server", "-f", "-"], { input: JSON.stringify(crd) });
  expect(stderr.includes("Too long")).toBe(fails);
});

test("too-big-to-store: etcd refuses two large schemas that differ, and takes two that are the same", async () => {
  const [a, b] = ["a", "b"].map((letter) => letter.repeat(790_000));
  expect(await codesOf(heavyCrd(a, b))).toEqual(["too-big-to-store"]);
  expect((await request("POST", CRDS, heavyCrd(a, b))).body.message).toContain("too large");
  expect(await codesOf(heavyCrd(a, a))).toEqual(["too-big-to-apply"]);
  await install(JSON.stringify(heavyCrd(a, a)));
});

test("too-big-to-send: the server does not read the request", async () => {
  const crd = heavyCrd("a".repeat(3 * 1024 * 1024));
  expect(await codesOf(crd)).toEqual(["too-big-to-send"]);
  expect((await request("POST", `${CRDS}?dryRun=All`, crd)).status).toBe(413);
});
