import { describe, expect, it } from "vitest";
import { compareCrds } from "../../../src/analysis/diff/compare-crds.js";
import { kite, kiteWith, problems } from "../../support/diff.js";
import { specOf } from "../../support/project.js";

const PRESERVE = { "x-kubernetes-preserve-unknown-fields": true };
const text = (more = {}) => ({ type: "string", ...more });
const whole = (more = {}) => ({ type: "integer", ...more });
const real = (more = {}) => ({ type: "number", ...more });
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const map = (values) => ({ type: "object", additionalProperties: values });
const list = (items, more = {}) => ({ type: "array", items, ...more });
const rules = (...texts) => ({ "x-kubernetes-validations": texts.map((rule) => ({ rule })) });
const keyed = (...keys) =>
  list(object({ a: text(), b: text() }), { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": keys });
const needs = (...names) => names.map((name) => ({ required: [name] }));
const INT_OR_STRING = { "x-kubernetes-int-or-string": true, anyOf: [whole(), text()] };
const AB = { a: text(), b: text() };

describe("a loosening is not breaking, and its reverse is", () => {
  it.each([
    ["type-narrowed spec", whole(), real()],
    ["type-narrowed spec", text(), INT_OR_STRING],
    ["type-narrowed spec", object(AB), PRESERVE],
    ["type-narrowed spec[*]", list(whole()), list(real())],
    ["type-narrowed spec[*]", map(whole()), map(real())],
    ["type-narrowed spec.a", object({ a: text() }, PRESERVE), object({}, PRESERVE)],
    ["type-narrowed spec", object({}, { ...PRESERVE, "x-kubernetes-embedded-resource": true }), object({}, PRESERVE)],
    ["null-refused spec", text(), text({ nullable: true })],
    ["null-refused spec", text({ nullable: true, enum: ["a"] }), text({ nullable: true, allOf: [{ enum: ["a"] }] })],
    ["enum-narrowed spec", text({ enum: ["a"] }), text({ enum: ["b", "a"] })],
    ["enum-narrowed spec", text({ allOf: [{ enum: ["a"] }] }), text({ allOf: [{ enum: ["a", "b"] }] })],
    ["enum-narrowed spec", text({ enum: ["ab"] }), text({ pattern: "^a", maxLength: 2 })],
    ["bound-narrowed spec", whole({ maximum: 2n ** 60n }), whole({ maximum: 2n ** 60n + 1n })],
    ["bound-narrowed spec", real({ minimum: 0, exclusiveMinimum: true }), real({ minimum: 0 })],
    ["bound-narrowed spec", whole({ multipleOf: 4 }), whole({ multipleOf: 2 })],
    ["bound-narrowed spec", list(text(), { minItems: 1 }), list(text())],
    ["pattern-changed spec", text({ pattern: "^[a-z]+$" }), text({ pattern: "^[a-z0-9]+$" })],
    ["pattern-changed spec", text({ pattern: "^(ms|s)$" }), text({ pattern: "^(h|m?s)$" })],
    ["pattern-changed spec", text({ allOf: [{ pattern: "^a" }, { pattern: "z$" }] }), text({ pattern: "z$" })],
    ["format-changed spec", whole({ format: "int32" }), whole({ format: "int64" })],
    ["format-changed spec", text({ format: "uuid" }), text()],
    ["required-added spec.a", object(AB, { required: ["a"] }), object(AB)],
    ['field-removed spec["a.b"]', object({}), object({ "a.b": text() })],
    ["field-removed spec.constructor", object({}), object({ constructor: text() })],
    ["unknown-fields-dropped spec", object(AB), map(text())],
    ["unknown-fields-dropped spec[*]", list(object(AB)), list(object(AB), PRESERVE)],
    ["condition-added spec", object(AB, { oneOf: needs("a", "b") }), object(AB, { anyOf: needs("b", "a") })],
    ["condition-added spec", object(AB, { not: { required: ["a"] } }), object(AB, { not: { required: ["a", "b"] } })],
    ["rule-added spec", whole(rules("self > 0")), whole(rules("self == -1 || (self>0)"))],
    ["rule-added spec", whole(rules("self > 0 && self < 9")), whole(rules("self < 9"))],
    [
      "rule-added spec",
      whole(rules("self > 0 ? self > 5 : true")),
      whole(rules("self > 0 ? self > 5 || self == 1 : true")),
    ],
    ["unknown-change spec", list(text(), { uniqueItems: true }), list(text())],
  ])("%s (%#)", async (expected, narrow, wide) => {
    const levels = (await compareCrds(kiteWith(narrow), kiteWith(wide))).map(({ level }) => level);
    expect(levels).not.toEqual([]);
    expect(levels).not.toContain("breaking");
    expect(await problems(kiteWith(wide), kiteWith(narrow))).toContain(expected);
  });
});

describe("a change of meaning breaks both ways", () => {
  it.each([
    ["default-changed spec", whole({ default: 0 }), whole()],
    ["default-changed spec", text({ default: "" }), text({ default: "a" })],
    ["list-type-changed spec", list(text()), list(text(), { "x-kubernetes-list-type": "set" })],
    ["list-type-changed spec", keyed("a"), keyed("a", "b")],
    ["map-type-changed spec", object(AB), object(AB, { "x-kubernetes-map-type": "atomic" })],
    ["unknown-change spec", text(), text({ "x-kubernetes-future": 1 })],
    ["rule-added spec", text(rules("self == 'a b'")), text(rules("self == 'a  b'"))],
    ["pattern-changed spec", text({ pattern: "\\ba" }), text({ pattern: "\\Ba" })],
  ])("%s (%#)", async (expected, a, b) => {
    expect(await problems(kiteWith(a), kiteWith(b))).toEqual([expected]);
    expect(await problems(kiteWith(b), kiteWith(a))).toEqual([expected]);
  });
});

describe("in one direction", () => {
  const guarded = (rule) => object(AB, rules(rule));
  it.each([
    [["enum-widened spec"], text({ enum: ["a"] }), text({ enum: ["a", "b"] })],
    [["required-removed spec.a"], object(AB, { required: ["a"] }), object(AB)],
    [["field-removed spec.b"], object(AB, { required: ["b"] }), object({ a: text() })],
    [[], object({}), object({ a: text({ default: "x" }) }, { required: ["a"] })],
    [
      ["default-changed spec.b"],
      object({ a: text() }, { maxProperties: 1 }),
      object({ ...AB, b: text({ default: "x" }) }, { maxProperties: 1 }),
    ],
    [[], whole({ minimum: 0, exclusiveMinimum: true }), whole({ minimum: 1 })],
    [["bound-narrowed spec"], real({ maximum: 1 }), real({ maximum: 1.5, exclusiveMaximum: true })],
    [[], whole({ minimum: 0, maximum: 9 }), whole({ minimum: 0, maximum: 9, format: "int32" })],
    [[], object({ a: text() }), guarded("!has(self.b) || has(self.a)")],
    [["rule-added spec"], object({ a: text() }), guarded("!has(self.a) || has(self.b)")],
    [["rule-added spec"], object({ a: text() }), guarded("!has(self.b) || has(self.a) ? false : true")],
    [["rule-added spec"], whole(rules("self > 0 && self == oldSelf")), whole(rules("self > 0"))],
    [[], whole(rules("self > 0", "self < 9")), whole(rules("self > 0 && self < 9"))],
    [["rule-added spec"], whole(rules("self > 0", "self < 9")), whole(rules("self > 0 && self < 8"))],
    [[], text(rules("self != 'a'", "self == oldSelf")), text(rules('self != "a"', "oldSelf == self"))],
    [[], text(), text({ pattern: ".*" })],
    [["pattern-changed spec"], text(), text({ pattern: "^.*$" })],
    [[], text({ pattern: "^a{1,8}$" }), text({ pattern: "^a{1,8}$", minLength: 1, maxLength: 8 })],
    [["bound-narrowed spec"], text({ pattern: "^a{1,8}$" }), text({ pattern: "^a{1,8}$", maxLength: 7 })],
    [["bound-narrowed spec"], text({ pattern: "^a+$" }), text({ pattern: "^a+$", maxLength: 5000 })],
    [["unknown-fields-dropped spec"], object({}), object({}, { additionalProperties: false })],
    [
      ["default-changed spec.b"],
      object({ a: text() }, { not: { required: ["b"] } }),
      object({ ...AB, b: text({ default: "x" }) }, { not: { required: ["b"] } }),
    ],
  ])("%j (%#)", async (expected, before, after) => {
    expect(await problems(kiteWith(before), kiteWith(after))).toEqual(expected);
  });

  it.each([
    [true, "has(self.b) ? has(self.a) : true"],
    [true, "(!has(self.b) || has(self.a)) && (!has(self.b) || self.b != '')"],
    [true, "self.type != 'New' || has(self.a)"],
    [true, "self.type == 'New' ? has(self.b) : !has(self.b)"],
    [true, "!(has(self.a) && (has(self.b) || self.type in ['New']))"],
    [false, "has(self.b) ? true : has(self.a)"],
    [false, "(!has(self.b) || has(self.a)) && has(self.a)"],
    [false, "self.type != 'Old' || has(self.b)"],
    [false, "self.type in ['New', 'Old'] ? has(self.b) : true"],
    [false, "!(has(self.a) || has(self.b))"],
    [false, "!has(self.b) == has(self.a)"],
  ])("it is %s that only a new field or enum value can fail %s", async (isSafe, rule) => {
    const before = object({ a: text(), type: text({ enum: ["Old"] }) }, { required: ["type"] });
    const after = object({ ...AB, type: text({ enum: ["Old", "New"] }) }, { required: ["type"], ...rules(rule) });
    expect((await problems(kiteWith(before), kiteWith(after))).includes("rule-added spec")).toBe(!isSafe);
  });

  it("calls it breaking if the new storage version would drop data, unless a webhook converts", async () => {
    const v1 = { spec: object(AB) };
    const moved = (more) => kite({ versions: [{ name: "v2", spec: object({ a: text() }) }, v1], ...more });
    const breaking = async (after) =>
      (await compareCrds(kite({ versions: [v1] }), after)).filter(({ level }) => level === "breaking");
    expect(await breaking(moved())).toMatchObject([{ code: "storage-lacks-field", path: ["spec", "b"] }]);
    expect(await breaking(moved({ conversion: { strategy: "Webhook" } }))).toEqual([]);
  });

  it("names the part of a large default that changed", async () => {
    const side = (reason) => kiteWith({ ...PRESERVE, default: { conditions: [{ type: "Ready", reason }] } });
    expect((await compareCrds(side("A"), side("B")))[0].message).toBe(
      'The default.conditions[0].reason changed from "A" to "B".',
    );
  });

  it("knows the fields that every resource has", async () => {
    const root = (properties, more) => kite({ versions: [{ root: object(properties, more) }] });
    const spelt = root({ apiVersion: text(), kind: text(), metadata: { type: "object" } }, { required: ["metadata"] });
    const limited = root({ metadata: object({ name: text({ maxLength: 63 }) }) });
    expect(await compareCrds(root({}), spelt)).toEqual([]);
    expect(await problems(spelt, limited)).toEqual(["bound-narrowed metadata.name"]);
    expect(await problems(limited, spelt)).toEqual([]);
  });
});

it("is blind to order, and to what the server adds or drops", async () => {
  const column = (name) => ({ name, type: "string", jsonPath: ".spec" });
  const written = kite({
    names: { shortNames: ["a", "b"], categories: [] },
    versions: [
      {
        deprecated: false,
        subresources: {},
        additionalPrinterColumns: [{ ...column("A"), priority: 0 }, column("B")],
        spec: object(
          { a: text({ enum: ["x", "y"], nullable: false, description: "" }), b: keyed("a", "b") },
          { required: ["a", "b"], oneOf: needs("a", "b"), ...rules("has(self.a)", "has( self.b )") },
        ),
      },
      { name: "v2" },
    ],
  });
  const stored = kite({
    names: { shortNames: ["b", "a"], singular: "kite", listKind: "KiteList" },
    conversion: { strategy: "None" },
    preserveUnknownFields: false,
    versions: [
      { name: "v2", storage: false },
      {
        storage: true,
        additionalPrinterColumns: [column("B"), column("A")],
        spec: object(
          { b: keyed("b", "a"), a: text({ enum: ["y", "x"] }) },
          { required: ["b", "a"], oneOf: needs("b", "a"), ...rules("has(self.b)", "has(self.a)") },
        ),
      },
    ],
  });
  stored.metadata.annotations = { "kubectl.kubernetes.io/last-applied-configuration": "{}" };
  expect(await compareCrds(written, { ...stored, status: { storedVersions: ["v1"] } })).toEqual([]);
});

describe("the CRD and its versions", () => {
  const only = (version) => ({ versions: [version] });
  const TWO = { versions: [{}, { name: "v2" }] };
  const scale = (more) =>
    only({ subresources: { scale: { specReplicasPath: ".spec.a", statusReplicasPath: ".status.a", ...more } } });
  it.each([
    [["scope-changed"], {}, { scope: "Cluster" }],
    [["names-changed"], {}, { names: { singular: "akite" } }],
    [["names-changed"], { names: { shortNames: ["k"] } }, {}],
    [[], {}, { names: { shortNames: ["k"] } }],
    [["unknown-change"], {}, { future: 1 }],
    [["unknown-fields-dropped"], { preserveUnknownFields: true }, {}],
    [["conversion-changed"], { ...TWO, conversion: { strategy: "Webhook" } }, TWO],
    [[], {}, { ...TWO, conversion: { strategy: "Webhook" } }],
    [["version-removed v2"], TWO, {}],
    [["version-removed v2"], TWO, { versions: [{}, { name: "v2", served: false }] }],
    [["version-removed v2"], { versions: [{}, { name: "v2", served: false }] }, {}],
    [[], { versions: [{}, { name: "v2", served: false, spec: text() }] }, TWO],
    [["subresource-changed v1"], {}, only({ subresources: { status: {} } })],
    [["subresource-changed v1"], scale(), {}],
    [["subresource-changed v1"], scale(), scale({ specReplicasPath: ".spec.b" })],
    [[], scale(), scale({ labelSelectorPath: ".status.b" })],
    [["selectable-field-removed v1"], only({ selectableFields: [{ jsonPath: ".spec.a" }] }), {}],
    [[], {}, only({ deprecated: true })],
  ])("%j (%#)", async (expected, before, after) => {
    expect(await compareCrds(kite(before), kite(after))).not.toEqual([]);
    expect(await problems(kite(before), kite(after))).toEqual(expected);
  });
});

it.each([
  ["version-added", kite(), kite({ versions: [{}, { name: "v2" }] })],
  ["version-changed", kite(), kite({ versions: [{ deprecated: true }] })],
  ["setting-changed", kite(), kite({ names: { shortNames: ["k"] } })],
  ["validation-loosened", kiteWith(text({ maxLength: 1 })), kiteWith(text())],
  ["documentation-changed", kiteWith(text()), kiteWith(text({ description: "A name." }))],
])("gives %s as information", async (code, before, after) => {
  expect(await compareCrds(before, after)).toMatchObject([{ code, level: "info" }]);
});

describe("what crdgen generates", () => {
  const MEMBERS = `
    interface Disk { type: "Disk"; size: Int32; /** @rule self != '' */ name: string }
    interface Share { type: "Share"; size?: string; host: string }
    /** @rule self.region != '' */
    interface Bucket { type: "Bucket"; region: string; name?: string }
    interface Weak { a?: string }`;
  const members = (count) => Array.from({ length: count }, (_, n) => `{ type: "T${n}"; f${n}: string }`).join(" | ");
  const group = (...names) =>
    `/** @exactlyOneOf ${names.join(", ")} */ type Spec = { ${names.map((name) => `${name}?: string`).join("; ")} }`;
  it.each(
    [
      ["Disk", "Disk | Share"],
      ["Disk", "Disk | Bucket"],
      ["Disk | Share", "Share | Bucket | Disk"],
      ["{ a: string } | { b: Int32 }", "{ a: string } | { b: Int32 } | { c: boolean }"],
      [
        "{ a: string; b?: never } | { b: string; a?: never }",
        "{ a: string; b?: never } | { b: string; a?: never } | { c: string; a?: never; b?: never }",
      ],
      ["Weak", "Weak | { b: string }"],
      ['{ a: "x" | null }', '{ a: "x" | "y" | null }'],
      ['{ a: "x" }', '{ a: "x" | null }'],
      ["{ a: Int32 }", "{ a: IntOrString }"],
      [members(20), members(21)],
    ]
      .map((pair) => pair.map((type) => `type Spec = ${type};`))
      .concat([[group("a", "b"), group("c", "a", "b")]]),
  )("a wider type is not breaking, and a narrower one is (%#)", async (narrow, wide) => {
    const [before, after] = [
      kiteWith(await specOf(`${narrow}\n${MEMBERS}`)),
      kiteWith(await specOf(`${wide}\n${MEMBERS}`)),
    ];
    expect((await compareCrds(before, after)).filter(({ level }) => level === "breaking")).toEqual([]);
    expect((await compareCrds(after, before)).map(({ level }) => level)).toContain("breaking");
  });

  it("finds a field that became required in one member only", async () => {
    const side = async (mark) => kiteWith(await specOf(`type Spec = { type: "A"; a${mark}: string } | { type: "B" };`));
    expect(await problems(await side("?"), await side(""))).toEqual(["condition-added spec"]);
    expect(await problems(await side(""), await side("?"))).toEqual([]);
  });
});
