import { describe, expect, test } from "vitest";
import { admit } from "../../../src/apiserver/admission/admit.js";
import { compilePattern } from "../../../src/apiserver/admission/pattern.js";
import { loadEngine } from "../../../src/apiserver/engine.js";
import { FORMAT_CHECKS } from "../../../src/apiserver/formats/checks.js";
import { isKnownFormat, STRING_FORMATS } from "../../../src/apiserver/formats/known.js";
import { widgetCrd } from "../../support/widget-crd.js";

const TEXT = { type: "string" };
const INTEGER = { type: "integer" };
const PRESERVE = { "x-kubernetes-preserve-unknown-fields": true };
const EMBEDDED = { type: "object", ...PRESERVE, "x-kubernetes-embedded-resource": true };
const object = (properties, more) => ({ type: "object", properties, ...more });
const list = (items, more) => ({ type: "array", items, ...more });
const rule = (text) => ({ "x-kubernetes-validations": [{ rule: text, message: "broken" }] });
const keyed = (properties) =>
  list(object({ id: TEXT, ...properties }), { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["id"] });

const widget = (parts) => ({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "w" }, ...parts });

async function send(crd, parts, { old, isStatusUpdate } = {}) {
  const request = {
    crd,
    version: crd.spec.versions[0],
    object: widget(parts),
    old: old && widget(old),
    isStatusUpdate,
  };
  const { findings, stored } = admit(request, await loadEngine([request.version.schema.openAPIV3Schema]));
  const messages = findings.map(
    ({ code, message }) => (code === "violation-ratcheted" ? "(ratcheted) " : "") + message,
  );
  return { findings, messages, stored: stored() };
}

describe("a value against its schema", () => {
  test.for([
    [
      { ...INTEGER, maximum: 2n ** 53n },
      2n ** 53n + 1n,
      "spec must be at most 9007199254740992, not 9007199254740993.",
    ],
    [INTEGER, 2n ** 63n - 1n],
    [INTEGER, 2n ** 63n, "spec must be an integer, not 9223372036854775808."],
    [{ ...INTEGER, format: "int32" }, 2 ** 40],
    [{ ...INTEGER, minimum: 1.5 }, 1],
    [{ ...INTEGER, minimum: 1, exclusiveMinimum: true }, 1, "spec must be greater than 1, not 1."],
    [{ type: "number", multipleOf: 0.1 }, 0.3],
    [{ type: "number", multipleOf: 0.5 }, 1, "spec must be a multiple of 0.5, not 1."],
    [{ ...TEXT, maxLength: 1 }, "😀"],
    [{ ...TEXT, minLength: 2 }, "😀", "spec must have at least 2 characters, not 1."],
    [{ ...TEXT, pattern: "^(a+)+\\z" }, `${"a".repeat(40)}!`, expect.stringContaining("spec must match ^(a+)+\\z")],
    [{ ...TEXT, format: "date" }, "2023-02-29", 'spec must have the format date, not "2023-02-29".'],
    [{ ...TEXT, enum: ["a", "b"] }, "c", 'spec must be one of "a", "b", not "c".'],
    [{ ...TEXT, nullable: true, enum: ["a", null] }, null, expect.stringContaining("must not be null")],
    [{ ...TEXT, nullable: true, allOf: [{ enum: ["a"] }] }, null],
    [{ "x-kubernetes-int-or-string": true }, true, "spec must be an integer or a string, not true."],
    [list(TEXT), [null], "spec[0] must be a string, not null."],
    [object({}, { required: ["constructor"] }), {}, "spec.constructor is required."],
    [object({ ["__proto__"]: INTEGER }), { ["__proto__"]: "a" }, 'spec.__proto__ must be an integer, not "a".'],
    [object({}), { toString: 1 }, "spec.toString is not a known field."],
    [list(INTEGER, { "x-kubernetes-list-type": "set" }), [1, 2, 1], "spec[2] repeats the value 1 of item 0."],
    [keyed(), [{ id: "a" }, { id: "a" }], 'spec[1] repeats the key {id: "a"} of item 0.'],
    [EMBEDDED, { apiVersion: "v1" }, "spec.kind is required in an embedded resource."],
    [{ ...INTEGER, ...rule("self > 1") }, 1, "spec: broken"],
    [{ ...TEXT, maxLength: 1, ...rule("self == 'a'") }, "bb", "spec must have at most 1 character, not 2."],
  ])("%o with %o", async ([schema, spec, ...messages]) => {
    expect((await send(widgetCrd(schema), { spec })).messages).toEqual(messages);
  });

  test("a oneOf names the branch whose discriminator fits, or the fields that clash", async () => {
    const branch = (type, field) => ({ properties: { type: { enum: [type] } }, required: [field] });
    const schema = object({ type: TEXT, a: TEXT, b: TEXT }, { oneOf: [branch("A", "a"), branch("B", "b")] });
    expect((await send(widgetCrd(schema), { spec: { type: "B", a: "" } })).messages).toEqual(["spec.b is required."]);
    expect((await send(widgetCrd(schema), { spec: { a: "", b: "" } })).messages).toEqual([
      "spec must fit exactly one of its forms, but fits 2, as it has a and b.",
    ]);
  });
});

describe("codes and paths", () => {
  const SET = list(TEXT, { "x-kubernetes-list-type": "set" });

  test.for([
    ["undeclared-field", ["spec", "a"], object({}), { spec: { a: 1 } }],
    ["schema-violation", ["spec"], INTEGER, { spec: "a" }],
    ["repeated-item", ["spec", 1], SET, { spec: ["a", "a"] }],
    ["metadata-violation", ["metadata", "name"], TEXT, { metadata: { name: "W" } }],
    ["metadata-violation", ["spec", "kind"], EMBEDDED, { spec: { apiVersion: "v1" } }],
    ["rule-violation", ["spec"], { ...INTEGER, ...rule("self > 1") }, { spec: 1 }],
    ["verdict-unknown", ["spec"], { ...TEXT, pattern: "(" }, { spec: "a" }],
    ["violation-ratcheted", ["spec"], { ...INTEGER, maximum: 1 }, { spec: 2 }, { spec: 2 }],
  ])("%s at %j", async ([code, path, schema, parts, old]) => {
    expect((await send(widgetCrd(schema), parts, { old })).findings).toMatchObject([{ code, at: path, path }]);
  });

  test("version-deprecated has the version's own warning, or else the server's", async () => {
    const findingsWith = async (version) => (await send(widgetCrd(TEXT, version), {})).findings;
    const finding = (message) => ({ code: "version-deprecated", at: ["apiVersion"], message });
    expect(await findingsWith({ deprecated: true })).toEqual([finding("example.com/v1 Widget is deprecated.")]);
    expect(await findingsWith({ deprecated: true, deprecationWarning: "Use v2" })).toEqual([finding("Use v2")]);
  });
});

test("an engine throws, and does not accept, when it meets a rule that it was not loaded for", async () => {
  const engine = await loadEngine([TEXT]);
  const crd = widgetCrd({ ...TEXT, ...rule("false") });
  const request = { crd, version: crd.spec.versions[0], object: widget({ spec: "a" }) };
  expect(() => admit(request, engine)).toThrow("not loaded");
});

describe("what is stored", () => {
  test.for([
    [object({ a: object({ b: { ...INTEGER, default: 1 } }, { default: {} }) }), {}, { a: { b: 1 } }],
    [
      object({ a: TEXT, b: { ...TEXT, default: "b" }, c: { ...TEXT, nullable: true, default: "c" } }),
      { a: null, b: null, c: null },
      { b: "b", c: null },
    ],
    [
      EMBEDDED,
      { metadata: { ownerReferences: [{ name: "a" }] } },
      { metadata: { ownerReferences: [{ apiVersion: "", kind: "", name: "a", uid: "" }] } },
    ],
    [list({ ...INTEGER, default: 0 }), [null, 1], [0, 1]],
    [object({ a: object({}) }, PRESERVE), { a: { b: 1 }, c: { d: null } }, { a: {}, c: { d: null } }],
    [
      { type: "object", additionalProperties: true },
      { a: { b: 1 }, c: 2 },
      { a: {}, c: 2 },
    ],
    [EMBEDDED, { metadata: { labels: {}, creationTimestamp: null } }, { metadata: {} }],
  ])("%j with %j", async ([schema, spec, stored]) => {
    expect((await send(widgetCrd(schema), { spec })).stored.spec).toEqual(stored);
  });

  test("the storage version prunes and defaults too, unless a webhook converts", async () => {
    const crd = widgetCrd(object({ a: TEXT, b: TEXT }), { storage: false });
    crd.spec.versions.push(...widgetCrd(object({ b: { ...TEXT, default: "b" } }), { name: "v2" }).spec.versions);
    expect((await send(crd, { spec: { a: "a" } })).stored).toEqual(widget({ spec: { b: "b" } }));
    crd.spec.conversion = { strategy: "Webhook" };
    expect((await send(crd, { spec: { a: "a" } })).stored).toEqual(widget({ spec: { a: "a" } }));
  });
});

describe("metadata", () => {
  test.for([
    [{}, "metadata.name is required."],
    [{ name: "W" }, "metadata.name must be at most 253 lower-case"],
    [{ name: "w", namespace: "a.b" }, "metadata.namespace must be at most 63"],
    [{ name: "w", labels: { a: true } }, "metadata.labels.a must be a string, not true."],
    [{ name: "w", labels: { "a/b/c": "" } }, 'metadata.labels["a/b/c"] must have a key of'],
    [{ name: "w", annotations: { a: "é".repeat(131_072) } }, "at most 262144 bytes, not 262145."],
    [
      { name: "w", ownerReferences: [{ apiVersion: "v1", kind: "A", name: "a" }] },
      "ownerReferences[0].uid is required.",
    ],
    [{ name: "w", label: {} }, "metadata.label is not a known field."],
  ])("case %#", async ([metadata, part]) => {
    expect((await send(widgetCrd(TEXT), { metadata })).messages).toEqual([expect.stringContaining(part)]);
  });

  test("a generated name is validated, but not made up", async () => {
    const { messages, stored } = await send(widgetCrd(TEXT), { metadata: { generateName: "w-", uid: "1" } });
    expect([messages, stored.metadata]).toEqual([[], { generateName: "w-" }]);
  });

  test("an object that is being deleted gains no finalizer", async () => {
    const old = { metadata: { name: "w", deletionTimestamp: "2024-01-01T00:00:00Z", finalizers: ["a"] } };
    const { messages } = await send(widgetCrd(TEXT), { metadata: { name: "w", finalizers: ["a", "b"] } }, { old });
    expect(messages).toEqual(['metadata.finalizers cannot gain "b" while the object is being deleted.']);
  });
});

describe("updates", () => {
  const SMALL = { ...INTEGER, maximum: 1 };
  const item = (id, n) => ({ id, n });

  test.for([
    [object({ a: SMALL, b: SMALL }), { a: 2 }, { a: 2, b: 1 }, "(ratcheted) spec.a must be at most 1, not 2."],
    [object({ a: SMALL }), { a: 2 }, { a: 3 }, "spec.a must be at most 1, not 3."],
    [list(SMALL), [2], [2, 1], "spec[0] must be at most 1, not 2."],
    [
      keyed({ n: SMALL }),
      [item("a", 2)],
      [item("b", 1), item("a", 2)],
      "(ratcheted) spec[1].n must be at most 1, not 2.",
    ],
    [
      object({ a: INTEGER, b: TEXT }, { allOf: [{ properties: { a: { maximum: 1 } } }] }),
      { a: 2 },
      { a: 2, b: "" },
      "spec.a must be at most 1, not 2.",
    ],
    [object({ a: TEXT }, { required: ["a"], ...PRESERVE }), { b: 1 }, { b: 1 }, "spec.a is required."],
    [{ ...INTEGER, ...rule("self == oldSelf") }, 1, 2, "spec: broken"],
  ])("%j from %j to %j", async ([schema, old, spec, ...messages]) => {
    expect((await send(widgetCrd(schema), { spec }, { old: { spec: old } })).messages).toEqual(messages);
  });

  test("with a status subresource, each endpoint ignores the other's part", async () => {
    const crd = widgetCrd(SMALL, { subresources: { status: {} } }, { properties: { status: SMALL } });
    const old = { spec: 0, status: 0 };
    expect(await send(crd, { spec: 1, status: 2 })).toEqual({
      findings: [],
      messages: [],
      stored: widget({ spec: 1 }),
    });
    expect(await send(crd, { spec: 1, status: 2 }, { old })).toEqual({
      findings: [],
      messages: [],
      stored: widget({ spec: 1, status: 0 }),
    });
    expect(await send(crd, { spec: 2, status: 1 }, { old, isStatusUpdate: true })).toEqual({
      findings: [],
      messages: [],
      stored: widget({ spec: 0, status: 1 }),
    });
  });

  test("replicas must suit the scale subresource", async () => {
    const scale = { specReplicasPath: ".spec.n", statusReplicasPath: ".status.n" };
    const { messages } = await send(widgetCrd(object({ n: INTEGER }), { subresources: { scale } }), {
      spec: { n: -1 },
    });
    expect(messages).toEqual(["spec.n must be an integer from 0 to 2147483647 for the scale subresource, not -1."]);
  });
});

test("each format takes its own example, and only password takes any text", () => {
  const taking = (textFor) => STRING_FORMATS.filter((format) => FORMAT_CHECKS[format].holds(textFor(format), "1.34"));
  expect(taking((format) => FORMAT_CHECKS[format].example)).toEqual(STRING_FORMATS);
  expect(taking(() => "?")).toEqual(["password"]);
});

test("a format is known for its type, with or without dashes", () => {
  const known = [
    isKnownFormat("string", "datetime"),
    isKnownFormat("integer", "int32"),
    isKnownFormat("string", "int32"),
  ];
  expect(known).toEqual([true, true, false]);
});

test("patterns are Go's", () => {
  expect(compilePattern("(?i)^[[:alpha:]]\\pL$").pattern.test("Aé")).toBe(true);
  expect(compilePattern("a(?=b)").error).toContain("unsupported Perl syntax");
});
