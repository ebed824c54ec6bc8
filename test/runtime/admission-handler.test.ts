import { once } from "node:events";
import { createServer } from "node:http";
import fc from "fast-check";
import { applyPatch } from "rfc6902";
import { describe, expect, onTestFinished, test } from "vitest";
import { generate } from "../../src/index.js";
import { toWireJson } from "../../src/runtime/cluster/wire-json.js";
import { admissionHandler } from "../../src/runtime/index.js";
import { jsonPatch } from "../../src/runtime/webhook/json-patch.js";
import { kiteWith } from "../support/diff.js";
import { guardedFiles, WEBHOOK } from "../support/guarded-project.js";
import { compiles, linkPackages } from "../support/package.js";
import { project } from "../support/project.js";

const kite = (spec) => ({ apiVersion: "example.com/v1", kind: "Kite", metadata: { name: "a" }, spec });
const crd = kiteWith({ type: "object", properties: { key: { type: "string", format: "password" } } });
const Kite = { group: "example.com", kind: "Kite", versions: ["v1", "v2"], crd };

async function post(options, body) {
  const server = createServer(admissionHandler(options)).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return fetch(`http://127.0.0.1:${server.address().port}`, { method: "POST", body: toWireJson(body) });
}

async function answer(options, object, more, apiVersion = "admission.k8s.io/v1") {
  const request = { uid: "u", operation: "CREATE", object, oldObject: null, ...more };
  const review = await (await post(options, { apiVersion, kind: "AdmissionReview", request })).json();
  expect(review).toMatchObject({ apiVersion, kind: "AdmissionReview", response: { uid: "u" } });
  return review.response;
}

const patchOf = ({ patch }) => patch && Buffer.from(patch, "base64").toString();

describe("mutate", () => {
  test("gives no patch for what JSON does not show", async () => {
    const mutate = async (object) => void (object.spec = { b: 2n ** 60n, a: [{ c: 1 }], d: undefined });
    const object = kite({ a: [{ c: 1 }], b: 2n ** 60n });
    expect(await answer({ mutate }, object, {}, "admission.k8s.io/v1beta1")).toEqual({ uid: "u", allowed: true });
  });

  test("may set a Date, a bigint or null", async () => {
    const mutate = ({ spec }) => Object.assign(spec, { "a/~": new Date(0), b: 2n ** 60n + 1n, c: null });
    const response = await answer({ mutate }, kite({ b: 2n ** 60n }));
    expect([response.patchType, patchOf(response)]).toEqual([
      "JSONPatch",
      '[{"op":"add","path":"/spec/a~1~0","value":"1970-01-01T00:00:00.000Z"},' +
        '{"op":"replace","path":"/spec/b","value":1152921504606846977},{"op":"add","path":"/spec/c","value":null}]',
    ]);
  });

  test("runs before validate, which cannot add to the patch", async () => {
    const mutate = ({ spec }) => (spec.size ??= 1);
    const validate = ({ spec }) => (spec.size++ === 1 ? [] : [{ path: "spec.size", message: "is not 1" }]);
    expect(patchOf(await answer({ mutate, validate }, kite({})))).toBe('[{"op":"add","path":"/spec/size","value":1}]');
  });
});

test("a patch turns any value into any other", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { depthSize: "small" },
      fc.constantFrom(null, 0, 1, "", false),
      fc.array(tie("value"), { maxLength: 12 }),
      fc.dictionary(fc.constantFrom("a", "b", "0", "-", "", "~1", "/"), tie("value"), { noNullPrototype: true }),
    ),
  }));
  const turns = (from, to) => {
    const object = structuredClone({ spec: from });
    expect(applyPatch(object, jsonPatch({ spec: from }, { spec: to })).filter(Boolean)).toEqual([]);
    expect(object).toEqual({ spec: to });
  };
  fc.assert(fc.property(value, value, turns), { seed: 1, numRuns: 2000 });
  const long = Array.from({ length: 30_000 }, (_, index) => index);
  turns(long, [...long, 0]);
});

test("problems are the causes of an Invalid status", async () => {
  const validate = () => [{ path: "spec.size", message: "is too large" }, { message: "Try later." }];
  expect((await answer({ validate }, kite({}))).status).toEqual({
    code: 422,
    reason: "Invalid",
    message: 'Kite.example.com "a" is invalid: spec.size: is too large; Try later.',
    details: {
      group: "example.com",
      kind: "Kite",
      name: "a",
      causes: [
        { reason: "FieldValueInvalid", field: "spec.size", message: "is too large" },
        { reason: "FieldValueInvalid", field: "", message: "Try later." },
      ],
    },
  });
});

test("a delete is validated on the stored object, and is not mutated", async () => {
  const validate = ({ spec }, { operation }) => (spec.locked ? [{ path: "spec.locked", message: operation }] : []);
  const options = { mutate: ({ spec }) => (spec.a = 1), validate };
  const deleting = (spec) => answer(options, null, { operation: "DELETE", oldObject: kite(spec) });
  expect(await deleting({})).toEqual({ uid: "u", allowed: true });
  expect((await deleting({ locked: true })).status.message).toContain("spec.locked: DELETE");
});

test.each([
  ["It broke", { validate: () => Promise.reject(new Error("It broke")) }],
  ["It broke", { mutate: () => Promise.reject("It broke") }],
  ["returned a new object", { mutate: (object) => ({ ...object, spec: {} }) }],
  ["spec.a is NaN", { mutate: ({ spec }) => (spec.a = NaN) }],
  ["contains itself", { mutate: ({ spec }) => (spec.a = spec) }],
  ["must return a list", { validate: () => false }],
  ["must return a list", { validate: () => ["is wrong"] }],
  ["is for Kite of example.com/v2, but", { kind: Kite, version: "v2", validate: () => [] }],
  ["is for Glider of example.com, but", { kind: { ...Kite, kind: "Glider" }, validate: () => [] }],
])("it denies, and tells onError: %s", async (cause, options) => {
  const errors = [];
  const { allowed, patch, status } = await answer({ ...options, onError: (error) => errors.push(error) }, kite({}));
  expect([allowed, patch, status.message]).toEqual([false, undefined, expect.stringContaining(cause)]);
  expect(errors.map(({ message }) => message)).toEqual([status.message]);
});

test("no secret reaches a message or the log", async () => {
  const errors = [];
  const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "a" }, data: { a: btoa("hunter2-hunter2") } };
  const throwing = { validate: ({ data }) => JSON.parse(atob(data.a)), onError: (error) => errors.push(error.stack) };
  const quoting = {
    kind: Kite,
    validate: (_, { oldObject }) => [{ path: "spec.key", message: `was ${oldObject.spec.key}` }],
  };
  const responses = [
    await answer(throwing, secret),
    await answer(quoting, kite({}), { oldObject: kite({ key: "hunter2" }) }),
  ];
  for (const text of [...responses.map(({ status }) => JSON.stringify(status)), errors[0]]) {
    expect(text).toContain("[hidden]");
    expect(text).not.toContain("hunter");
  }
});

test("what is no review gets 400, and what is too large 413", async () => {
  const options = { validate: () => [], maxBodyBytes: 200 };
  const review = { apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", request: { uid: "u" } };
  expect([(await post(options, review)).status, (await post(options, "a".repeat(200))).status]).toEqual([400, 413]);
});

test.each([
  [{ validator: () => [] }, "takes a function"],
  [{ kind: "Kite", mutate() {} }, "constant of the generated module"],
  [{ kind: Kite, version: "v3", mutate() {} }, "not v3"],
  [{ mutate() {}, maxBodyBytes: "1mb" }, "positive number"],
])("%o is refused at once", (options, cause) => {
  expect(() => admissionHandler(options)).toThrow(cause);
});

test("the kind gives the hooks their types", async () => {
  const program = `import { createServer } from "node:https";
    import { admissionHandler, ownerReference } from "crdgen/runtime";
    import { Kite } from "./generated/crds.js";
    createServer(admissionHandler({
      kind: Kite,
      async mutate(kite, { oldObject }) {
        kite.spec.a ??= oldObject?.spec.a;
        kite.metadata.ownerReferences = [ownerReference(kite)];
        if (kite.apiVersion === "guarded.example.com/v1") kite.spec.g = kite.metadata.deletionTimestamp;
        // @ts-expect-error Only v1 has it.
        kite.spec.g = "";
      },
    }));
    admissionHandler({ kind: Kite, version: "v1", validate: ({ spec }) => (spec.g ? [{ path: "spec.g", message: "a" }] : []) });
    // @ts-expect-error There is no such version.
    admissionHandler({ kind: Kite, version: "v2", validate: () => [] });
    admissionHandler<{ data: string }>({ mutate: (object) => object.data.trim() });
    admissionHandler({ mutate: ({ metadata }) => (metadata.labels ??= {}) });`;
  const cwd = project({ ...guardedFiles(), "package.json": '{ "type": "module" }', "program.ts": program });
  linkPackages(cwd, "@types/node");
  await generate({ cwd, conversion: WEBHOOK, outputs: { module: { out: "generated" } } });
  await compiles(cwd, "--noEmit", "--types", "node", "--module", "nodenext", "program.ts");
});
