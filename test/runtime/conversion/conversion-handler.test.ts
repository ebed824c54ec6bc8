import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { conversionHandler } from "../../../src/runtime/index.js";
import { between, object, oven, ovens, withSavedText } from "../../support/oven.js";

async function post(listener, body) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const response = await fetch(`http://127.0.0.1:${server.address().port}/any/path?timeout=30s`, {
    method: "POST",
    body,
    duplex: "half",
  });
  return { status: response.status, type: response.headers.get("content-type"), text: await response.text() };
}

function review(objects, changes) {
  const request = { uid: "u-1", desiredAPIVersion: "bakery.example.com/v2", objects };
  return JSON.stringify({ apiVersion: "apiextensions.k8s.io/v1", kind: "ConversionReview", request, ...changes });
}

test.for(["apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1"])("answers %s in kind", async (apiVersion) => {
  const metadata = { name: "a", uid: "1", resourceVersion: "2", managedFields: [{ manager: "m" }], labels: { a: "b" } };
  const objects = [
    oven("v1alpha1", { heat: 1 }, { metadata }),
    oven("v2", { fuel: "Gas" }),
    oven("v1", { celsius: 3 }),
  ];
  const { status, type, text } = await post(conversionHandler([ovens()]), review(objects, { apiVersion }));
  expect([status, type]).toEqual([200, "application/json"]);
  expect(JSON.parse(text)).toEqual({
    apiVersion,
    kind: "ConversionReview",
    response: {
      uid: "u-1",
      result: { status: "Success" },
      convertedObjects: [oven("v2", { celsius: 1 }, { metadata }), objects[1], oven("v2", { celsius: 3 })],
    },
  });
});

test("keeps every digit of a 64-bit integer, in a field and in the annotation", async () => {
  const integer = { type: "integer" };
  const handler = conversionHandler([between(object({ a: integer }), object({ a: integer, b: integer }))]);
  const { text } = await post(
    handler,
    review([oven("v1", { a: "A", b: "B" })])
      .replace('"A"', "9223372036854775807")
      .replace('"B"', "-9007199254740993"),
  );
  expect(text).toContain('"a":9223372036854775807');
  expect(text).toContain(":-9007199254740993}");
});

test.for([
  [/Oven shop\/b from v1alpha1.*no such unit/, oven("v1alpha1", {}, { metadata: { name: "b", namespace: "shop" } })],
  [/Mixer deck.*no conversion for Mixer.bakery.example.com/, { ...oven("v1"), kind: "Mixer" }],
  [/Oven deck.*v9 is not a version/, oven("v9")],
])("a failure is a result that names the object: %s", async ([message, failing]) => {
  const errors = [];
  const handler = conversionHandler([ovens({ toHub: () => expect.unreachable("no such unit") })], {
    onError: (error) => errors.push(error.message),
  });
  const { status, text } = await post(handler, review([oven("v1", {}), failing]));
  expect([status, JSON.parse(text).response]).toEqual([
    200,
    { uid: "u-1", result: { status: "Failure", message: expect.stringMatching(message) } },
  ]);
  expect(errors).toEqual([expect.stringMatching(message)]);
});

test("passes warnings on", async () => {
  const codes = [];
  await post(
    conversionHandler([ovens()], { onWarning: ({ code }) => codes.push(code) }),
    review([withSavedText(oven("v1", {}), "{")]),
  );
  expect(codes).toEqual(["damaged-annotation"]);
});

test.for([
  "",
  "{",
  "null",
  "[]",
  review([], { kind: "AdmissionReview" }),
  review([], { apiVersion: "v1" }),
  review([], { request: { objects: [] } }),
  review([1]),
  review({}),
])("%j is no review", async (body) => {
  expect(await post(conversionHandler([ovens()]), body)).toMatchObject({
    status: 400,
    text: expect.stringContaining("not a valid ConversionReview"),
  });
});

test("a body past the limit gets 413, whether or not its length is announced", async () => {
  const body = review([]).padEnd(1000);
  const handler = conversionHandler([ovens()], { maxBodyBytes: 1000 });
  expect((await post(handler, body)).status).toBe(200);
  expect(await post(handler, `${body} `)).toMatchObject({ status: 413, text: expect.stringContaining("1000 bytes") });
  expect((await post(handler, new Blob([body.padEnd(3_000_000)]).stream())).status).toBe(413);
});

test("behind a body parser it says what is wrong, and does not hang", async () => {
  const handler = conversionHandler([ovens()]);
  const behindParser = (request, response) => request.resume().on("end", () => handler(request, response));
  expect(await post(behindParser, review([]))).toMatchObject({
    status: 500,
    text: expect.stringContaining("body parser"),
  });
});

test.for([
  ["takes a list", () => conversionHandler(ovens())],
  ["two conversions for Oven.bakery.example.com", () => conversionHandler([ovens(), ovens()])],
  ["maxBodyBytes must be a positive number", () => conversionHandler([], { maxBodyBytes: "1mb" })],
])("throws: %s", ([message, make]) => expect(make).toThrow(message));
