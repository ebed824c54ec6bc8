import { describe, expect, test, vi } from "vitest";
import { fromWireJson, toWireJson } from "../../../src/runtime/cluster/wire-json.js";
import { ConversionError, defineConversion } from "../../../src/runtime/index.js";
import {
  between,
  fullOven,
  keyed,
  list,
  mapOf,
  object,
  oven,
  ovenCrd,
  ovens,
  savedText,
  text,
  whole,
  withSavedText,
} from "../../support/oven.js";

const wire = (value) => fromWireJson(toWireJson(value));
const rules = (...written) => ({
  "x-kubernetes-validations": written.map((rule) => (typeof rule === "string" ? { rule } : rule)),
});

/** The hub's spec after `edit` has changed the spec in the spoke. */
function editedIn(converter, spec, edit = () => {}, version = "v1") {
  const seen = wire(converter.convert(oven("v2", spec), version));
  edit(seen.spec);
  return converter.convert(seen, "v2").spec;
}

/** Checks the spec in the spoke, and that the object comes back whole. Gives what was saved. */
function expectTrip(converter, hubSpec, spokeSpec) {
  const seen = converter.convert(oven("v2", hubSpec), "v1");
  expect(seen.spec).toStrictEqual(spokeSpec);
  expect(converter.convert(wire(seen), "v2")).toStrictEqual(oven("v2", hubSpec));
  expect(converter.warnings).toEqual([]);
  return savedText(seen);
}

describe("there and back", () => {
  test("moves and functions need no annotation", () => {
    const old = oven("v1alpha1", { model: "m", heat: 200, bakeFor: "5m", trays: [{ id: "a", count: 1 }] });
    const hub = oven("v2", { model: "m", celsius: 200, bakeMinutes: 5, trays: [{ id: "a", loaves: 1 }] });
    expect(ovens().convert(old, "v2")).toStrictEqual(hub);
    expect(ovens().convert(hub, "bakery.example.com/v1alpha1")).toStrictEqual(old);
  });

  test("the annotation holds only what would be lost, in a form that must stay readable to later releases", () => {
    expect(savedText(ovens().convert(fullOven(), "v1"))).toMatchInlineSnapshot(
      `"{"v2":{".spec":{".door":{".glass":"double"},".fuel":"Wood",".phases":{"[#55a02ff34f95]":{".steam":0},"[#8cd90ff3dfe6]":{".steam":9},"[*]:":{"replaces":["[#8cd90ff3dfe6]dcxpr","[#55a02ff34f95]81t5y"]}},".trays":{"[id=low]":{".lining":"steel"},"[id=top]":{".lining":"stone"}}},".status":{".fault":"none"}},"~seals":{".v2":"0d5f01a542"}}"`,
    );
    expect(savedText(ovens().convert(oven("v1alpha1", { bakeFor: "2h" }), "v2"))).toMatchInlineSnapshot(
      `"{"v1alpha1":{".spec":{".bakeFor":{"replaces":"120m","value":"2h"}}},"~seals":{".v1alpha1":"bf0b316ecf"}}"`,
    );
  });

  test("an annotation of crdgen 0.1, which has no seals and no outlines, opens whole", () => {
    const { convert } = ovens();
    const saved =
      '{"v2":{".spec":{".door":{".glass":"double"},".fuel":"Wood",".phases":{"[#55a02ff34f95]":{".steam":0},"[#8cd90ff3dfe6]":{".steam":9}},".trays":{"[id=low]":{".lining":"steel"},"[id=top]":{".lining":"stone"}}},".status":{".fault":"none"}}}';
    expect(convert(withSavedText(convert(fullOven(), "v1"), saved), "v2")).toEqual(fullOven());
    const replacing = '{"v1alpha1":{".spec":{".bakeFor":{"replaces":"120m","value":"2h"}}}}';
    expect(convert(withSavedText(oven("v2", { bakeMinutes: 120 }), replacing), "v1alpha1").spec).toEqual({
      bakeFor: "2h",
    });
  });

  test("values of several versions are kept together, on any route", () => {
    const { convert } = ovens();
    const alpha = convert(fullOven(), "v1alpha1");
    Object.assign(alpha.spec, { bell: true, bakeFor: "1h" });
    const first = convert(alpha, "v1");
    first.spec.phases[0].fan = false;
    expect(Object.keys(JSON.parse(savedText(first)))).toEqual(["v1alpha1", "v2", "~seals"]);
    const again = convert(first, "v1alpha1");
    expect(again.spec).toEqual(alpha.spec);
    expect(convert(again, "v1")).toEqual(first);
    expect(convert(again, "v2").spec).toEqual({ ...fullOven().spec, bakeMinutes: 60 });
  });

  test("the part for a version that this release does not know is kept", () => {
    const newer = withSavedText(oven("v2", { model: "m" }), '{"v3":{".spec":{".a":1}}}');
    expect(savedText(ovens().convert(newer, "v1"))).toBe(savedText(newer));
  });

  test.for(["v1", "v1alpha1", "v2"])("the result in %s shares nothing with the input", (version) => {
    const input = { ...fullOven(), metadata: { name: "a", finalizers: ["x"], labels: { a: "b" } } };
    const before = structuredClone(input);
    const result = ovens({ fromHub: (source) => source.spec.trays.pop() && source.metadata.finalizers.pop() }).convert(
      input,
      version,
    );
    result.metadata.finalizers.push("y");
    result.metadata.labels.a = "c";
    result.spec.trays[0].id = "other";
    expect(input).toEqual(before);
  });

  test.for([
    {},
    { spec: {} },
    { status: { fault: "x" } },
    { spec: { door: { glass: "g" }, trays: [{ lining: "l" }] } },
  ])("the partial object %j gains only metadata", (content) => {
    const partial = { apiVersion: "bakery.example.com/v2", kind: "Oven", ...content };
    for (const version of ["v1", "v1alpha1", "v2"]) {
      const seen = ovens().convert(partial, version);
      expect(Object.keys(seen).sort()).toEqual([...Object.keys(partial), "metadata"].sort());
      expect(ovens().convert(seen, "v2")).toStrictEqual({ ...partial, metadata: {} });
    }
  });

  test.for([
    ["another type", text, whole, "x", undefined],
    ["a fraction, in an integer", { type: "number" }, whole, 1.5, undefined],
    ["a whole number, in an integer", { type: "number" }, whole, 2, 2],
    ["text, in an int-or-string", text, { "x-kubernetes-int-or-string": true }, "x", "x"],
    ["null, where it is not allowed", { ...text, nullable: true }, text, null, undefined],
    ["null, where it is allowed", { ...text, nullable: true }, { ...text, nullable: true }, null, null],
    ["a null item", list({ ...text, nullable: true }), list(text), ["a", null, "b"], ["a", "b"]],
    ["a list of another type", list(text), list(whole), ["x"], undefined],
    ["a map of another type", mapOf(text), mapOf(whole), { a: "x" }, undefined],
    ["a map, in an object", mapOf(text), object({ a: text }), { a: "x", b: "y" }, { a: "x" }],
    ["the values of a map", mapOf(object({ a: text })), mapOf(object({})), { "k.[1]": { a: "x" } }, { "k.[1]": {} }],
    [
      "lists in a list",
      list(list(object({ a: text }))),
      list(list(object({}))),
      [[{ a: "x" }, { a: "y" }], []],
      [[{}, {}], []],
    ],
    [
      "unknown fields",
      { "x-kubernetes-preserve-unknown-fields": true },
      object({ a: text }),
      { a: "x", order: { value: [null] } },
      { a: "x" },
    ],
    ["a 64-bit integer", { type: "integer" }, text, 2n ** 63n - 1n, undefined],
    ["a large float", { type: "number" }, text, 1e18, undefined],
  ])("%s", ([, hub, spoke, value, carried]) => {
    const saved = expectTrip(
      between(object({ x: hub }), object({ x: spoke })),
      { x: value },
      carried === undefined ? {} : { x: carried },
    );
    expect(saved === undefined).toBe(carried === value);
  });

  test("__proto__ and constructor are keys like any other", () => {
    const converter = between(mapOf(object({ a: text, b: text })), mapOf(object({ c: text })), {
      moves: { "spec[*].c": "spec[*].a" },
    });
    const spec = (value) => JSON.parse(`{"__proto__": ${value}, "constructor": ${value}}`);
    const seen = wire(converter.convert(oven("v2", spec('{"a": "1", "b": "2"}')), "v1"));
    expect(JSON.stringify(seen.spec)).toBe(JSON.stringify(spec('{"c": "1"}')));
    expect(JSON.stringify(converter.convert(seen, "v2").spec)).toBe(JSON.stringify(spec('{"a": "1", "b": "2"}')));
  });

  test("a field that the source's version does not have is kept, with a warning", () => {
    const converter = ovens();
    const newer = oven("v1", { model: "m", late: "L" });
    expect(converter.convert(converter.convert(newer, "v1alpha1"), "v1")).toEqual(newer);
    expect(converter.convert(newer, "v2").spec).toEqual(newer.spec);
    expect(converter.warnings[0]).toMatchObject({ code: "unknown-field", path: "spec.late" });
  });

  test("saved values that pass the limit on annotations fail the conversion", () => {
    const large = (length) => ({
      ...oven("v2", { door: { glass: "é".repeat(length) } }),
      metadata: { name: "a", annotations: { b: "x".repeat(62_000) } },
    });
    expect(savedText(ovens().convert(large(100_000), "v1"))).toContain("é");
    expect(() => ovens().convert(large(100_100), "v1")).toThrow(/Oven a from v2 to v1.*256 KiB/);
  });
});

describe("moves", () => {
  const both = object({ a: text, b: text });

  test.for([
    [
      "two fields trade places",
      both,
      both,
      { "spec.a": "spec.b", "spec.b": "spec.a" },
      { a: "1", b: "2" },
      { a: "2", b: "1" },
    ],
    ["into an object", object({ o: both }), both, { "spec.a": "spec.o.a" }, { o: { a: "1" } }, { a: "1" }],
    ["an absent field makes no parent", both, object({ o: both }), { "spec.o.a": "spec.a" }, {}, {}],
    ["into its own place", object({ a: both }), both, { "spec.a": "spec.a.b" }, { a: { b: "1" } }, { a: "1" }],
    [
      "out of an object that moves too",
      object({ o: both }),
      object({ p: both, c: text }),
      { "spec.p": "spec.o", "spec.c": "spec.o.b" },
      { o: { a: "1", b: "2" } },
      { c: "2", p: { a: "1" } },
    ],
    [
      "within a renamed list",
      object({ l: list(both) }),
      object({ m: list(object({ b: text, c: text })) }),
      { "spec.m[*].c": "spec.l[*].a" },
      { l: [{ a: "1", b: "2" }, {}] },
      { m: [{ b: "2", c: "1" }, {}] },
    ],
    [
      "from names to objects",
      object({ l: list(both) }),
      object({ l: list(text) }),
      { "spec.l[*]": "spec.l[*].a" },
      { l: [{ a: "1" }] },
      { l: ["1"] },
    ],
    [
      "within lists in a map",
      mapOf(list(both)),
      mapOf(list(object({ c: text }))),
      { "spec[*][*].c": "spec[*][*].a" },
      { k: [{ a: "1" }] },
      { k: [{ c: "1" }] },
    ],
  ])("%s", ([, hub, spoke, moves, hubSpec, spokeSpec]) => {
    expect(expectTrip(between(hub, spoke, { moves }), hubSpec, spokeSpec)).toBeUndefined();
  });

  test("a field at the destination's path is not mistaken for the moved one", () => {
    expectTrip(between(both, both, { moves: { "spec.a": "spec.b" } }), { a: "1" }, {});
  });

  test("a field can move to an annotation", () => {
    const converter = between(both, object({ b: text }), {
      moves: { 'metadata.annotations["example.com/a"]': "spec.a" },
    });
    expectTrip(converter, { a: "1", b: "2" }, { b: "2" });
    expect(converter.convert(oven("v2", { a: "1" }), "v1").metadata.annotations).toEqual({ "example.com/a": "1" });
  });
});

describe("edits", () => {
  const { spec } = fullOven();

  test("an edit replaces the saved value of that field, and no other", () => {
    const hub = ovens().convert(oven("v1alpha1", { bakeFor: "2h", bell: true }), "v2");
    expect(ovens().convert({ ...hub, spec: { bakeMinutes: 5 } }, "v1alpha1").spec).toEqual({
      bakeFor: "5m",
      bell: true,
    });
    expect(ovens().convert({ ...hub, spec: {} }, "v1alpha1").spec).toEqual({ bell: true });
  });

  test("a removed parent stays removed", () => {
    expect(editedIn(ovens(), spec, (seen) => delete seen.door)).toEqual({ ...spec, door: undefined });
  });

  test("a parent that an edit creates gets its saved fields", () => {
    const converter = between(object({ o: object({ a: text, b: text }) }), object({ a: text }), {
      moves: { "spec.a": "spec.o.a" },
    });
    expect(editedIn(converter, { o: { b: "2" } }, (seen) => (seen.a = "1"))).toEqual({ o: { a: "1", b: "2" } });
  });

  test.for([
    ["keeps its other fields", { b: text }, [], { b: "2" }, { o: { b: "2" } }],
    ["goes if it has no others", { b: text }, [], {}, {}],
    [
      "goes if only defaults would be left beside a required field",
      { b: { ...text, default: "2" } },
      ["a"],
      { b: "2" },
      {},
    ],
  ])("without its moved field, a parent that the move created %s", ([, fields, required, others, expected]) => {
    const converter = between(object({ o: { ...object({ a: text, ...fields }), required } }), object({ a: text }), {
      moves: { "spec.a": "spec.o.a" },
    });
    expect(editedIn(converter, { o: { a: "1", ...others } }, (seen) => delete seen.a)).toEqual(expected);
  });

  describe("without its converted field, a parent that a function created", () => {
    const toHub = ({ spec }, target) => spec.a !== undefined && (target.spec.o = { a: spec.a });
    const fromHub = ({ spec }, target) => (target.spec.a = spec.o?.a);
    const parent = object({ a: text, b: text });

    test.for([
      ["keeps its other fields", parent, fromHub, { o: { b: "2" } }],
      ["goes if it needs that field", { ...parent, required: ["a"] }, fromHub, {}],
      ["goes if only defaults are left", object({ a: text, b: { ...text, default: "2" } }), fromHub, {}],
      ["goes if it would show again", parent, ({ spec }, target) => spec.o && (target.spec.a = spec.o.a ?? ""), {}],
    ])("%s", ([, o, fromHub, expected]) => {
      const converter = between(object({ o }), object({ a: text }), { toHub, fromHub });
      expect(editedIn(converter, { o: { a: "1", b: "2" } }, (seen) => delete seen.a)).toEqual(expected);
    });

    test.for([
      ["needs its field", { ...parent, required: ["a"] }],
      ["would show again", parent],
    ])("keeps them when the same edit removes another parent that %s", ([, other]) => {
      const converter = between(object({ o: parent, other }), object({ a: text, c: text }), {
        toHub(source, target) {
          toHub(source, target);
          if (source.spec.c !== undefined) target.spec.other = { a: source.spec.c };
        },
        fromHub(source, target) {
          fromHub(source, target);
          if (source.spec.other) target.spec.c = source.spec.other.a ?? "";
        },
      });
      const original = { o: { a: "1", b: "2" }, other: { a: "3", b: "4" } };
      expect(editedIn(converter, original, (seen) => delete seen.a && delete seen.c)).toEqual({ o: { b: "2" } });
    });
  });

  test("a saved value that would undo an edit is dropped, with a warning", () => {
    const converter = between(object({ size: whole, override: whole, note: text }), object({ count: whole }), {
      toHub: ({ spec }, target) => (target.spec.size = spec.count),
      fromHub: ({ spec }, target) => (target.spec.count = spec.override ?? spec.size),
    });
    const original = { size: 1, override: 2, note: "n" };
    expect(editedIn(converter, original)).toEqual(original);
    expect(editedIn(converter, original, (seen) => (seen.count = 7))).toEqual({ size: 7, note: "n" });
    expect(converter.warnings).toMatchObject([{ code: "saved-value-overridden", path: "spec.override" }]);
  });

  test("the server's defaults are not an edit", () => {
    const addDefaults = (seen) => seen.phases.reverse().forEach((phase) => (phase.fan = true));
    expect(editedIn(ovens(), spec, addDefaults).phases).toEqual(spec.phases.toReversed());

    const converter = between(object({ mode: text }), object({ mode: { ...text, enum: ["a", "b"], default: "a" } }), {
      fromHub: ({ spec }, target) => spec.mode === "new" && delete target.spec.mode,
    });
    for (const [written, mode] of [
      [undefined, "new"],
      ["a", "new"],
      ["b", "b"],
    ])
      expect(editedIn(converter, { mode: "new" }, (seen) => (seen.mode = written))).toEqual({ mode });
  });
});

describe("list items", () => {
  const { spec } = fullOven();
  const [top] = spec.trays;

  test("are known by their keys", () => {
    const edit = (seen) =>
      (seen.trays = [
        { id: "new", count: 4 },
        { id: "top", count: 1 },
      ]);
    expect(editedIn(ovens(), spec, edit, "v1alpha1").trays).toEqual([
      { id: "new", loaves: 4 },
      { ...top, loaves: 1 },
    ]);
  });

  test("are known by the other version's keys if they have none", () => {
    const converter = between(
      list(object({ name: text, size: whole, note: text })),
      keyed(object({ id: text, size: whole }), "id"),
      { moves: { "spec[*].id": "spec[*].name" } },
    );
    expect(editedIn(converter, [{ name: "a", size: 1, note: "n" }], ([item]) => (item.size = 2))).toEqual([
      { name: "a", size: 2, note: "n" },
    ]);
  });

  test("are known by their content otherwise", () => {
    const edit = (seen) => (seen.phases = [{ action: "new" }, seen.phases[1], { action: "changed" }]);
    expect(editedIn(ovens(), spec, edit).phases).toEqual([{ action: "new" }, spec.phases[1], { action: "changed" }]);
  });

  test.for([
    ["keep their values in order", [1, 2], 2, [1, 2]],
    ["keep their values when another is added", [1, 2], 3, [1, 2, undefined]],
    ["keep the value of the first when it gets a twin", [1], 2, [1, undefined]],
    ["get no value that may be the removed one's", [1, 2], 1, [undefined]],
    ["get no value that only one of them had", [1, undefined], 1, [undefined]],
    ["keep a value that all had", [1, 1], 1, [1]],
  ])("that look the same %s", ([, steams, count, expected]) => {
    const phases = steams.map((steam) => ({ action: "a", steam }));
    const edit = (seen) => (seen.phases = Array.from({ length: count }, () => ({ action: "a" })));
    expect(editedIn(ovens(), { phases }, edit).phases.map(({ steam }) => steam)).toEqual(expected);
  });

  test("whose keys are partly lost are told apart", () => {
    const converter = between(
      keyed(object({ port: whole, protocol: text, name: text }), "port", "protocol"),
      list(object({ port: whole, name: text })),
    );
    const ports = [
      { port: 53, protocol: "TCP", name: "t" },
      { port: 53, protocol: "UDP", name: "u" },
    ];
    expect(editedIn(converter, ports, (seen) => seen.reverse())).toEqual(ports.toReversed());
  });

  describe.for([
    ["with keys", keyed(object({ name: text, size: whole, note: text }), "name")],
    ["without keys", list(object({ name: text, size: whole, note: text }))],
  ])("%s that become a map", ([, items]) => {
    const converter = between(object({ items }), object({ sizes: mapOf(whole) }), {
      toHub: ({ spec }, target) =>
        (target.spec.items = Object.entries(spec.sizes).map(([name, size]) => ({ name, size }))),
      fromHub: ({ spec }, target) =>
        (target.spec.sizes = Object.fromEntries(
          spec.items.filter(({ size }) => size > 0).map(({ name, size }) => [name, size]),
        )),
    });
    const [z, hidden, a] = [
      { name: "z", size: 1, note: "1" },
      { name: "h", size: 0, note: "2" },
      { name: "a", size: 3, note: "3" },
    ];
    const original = { items: [z, hidden, a] };

    test("get their order back, and those that were left out", () => {
      expect(editedIn(converter, original, (seen) => (seen.sizes = { a: 3, z: 1 }))).toEqual(original);
    });

    test("never get another item's values", () => {
      expect(editedIn(converter, original, (seen) => delete seen.sizes.a)).toEqual({ items: [z, hidden] });
    });
  });

  test("that a function drops come back, unless an edit has taken their key", () => {
    const items = keyed(object({ id: text, on: { type: "boolean" } }), "id");
    const converter = between(items, items, {
      fromHub: (source, target) => (target.spec = source.spec.filter(({ on }) => on)),
    });
    const original = [
      { id: "a", on: false },
      { id: "b", on: true },
    ];
    expect(editedIn(converter, original)).toEqual(original);
    expect(editedIn(converter, original, (seen) => seen.push({ id: "a", on: true }))).toEqual([
      original[1],
      { id: "a", on: true },
    ]);
    expect(converter.warnings).toEqual([]);
  });
});

describe("an annotation that someone has changed", () => {
  function restored(field, saved) {
    const converter = between(object({ x: field, kept: text }), object({}));
    const { spec } = converter.convert(
      withSavedText(oven("v1", {}), JSON.stringify({ v2: { ".spec": { ".kept": "k", ...saved } } })),
      "v2",
    );
    return { spec, warnings: converter.warnings };
  }

  test.for([
    ["a wrong type", whole, "1"],
    ["null", text, null],
    ["a bound", whole, 501],
    ["an enum", { ...text, enum: ["a"] }, "b"],
    ["a pattern", { ...text, pattern: "^a$" }, "b"],
    ["a format", { ...text, format: "date-time" }, "soon"],
    ["a rule", { ...whole, ...rules("self % 2 == 0") }, 1],
    ["an unknown field inside", object({ a: text }), { value: { b: "x" } }],
    ["a repeated key", keyed(object({ id: text }), "id"), [{ id: "a" }, { id: "a" }]],
  ])("cannot bring in %s", ([, field, value]) => {
    expect(restored(field, { ".x": value })).toEqual({
      spec: { kept: "k" },
      warnings: [
        { code: "saved-value-refused", path: "spec.x", message: expect.stringMatching(/^Oven deck: .*spec\.x/) },
      ],
    });
  });

  test("cannot bring in a field that the schema lacks", () => {
    expect(restored(text, { ".y": "1", ".__proto__": { value: { x: "1" } } })).toMatchObject({
      spec: { kept: "k" },
      warnings: [{ path: "spec.y" }, { path: "spec.__proto__" }],
    });
  });

  test("cannot change what identifies the object, or bring in a bad label", () => {
    const converter = ovens();
    const saved = {
      ".kind": "Pod",
      ".apiVersion": "v1",
      ".metadata": { ".name": "b", ".labels": { value: { "a b": "c" } } },
    };
    expect(converter.convert(withSavedText(oven("v1", {}), JSON.stringify({ v2: saved })), "v2")).toEqual(
      oven("v2", {}),
    );
    expect(converter.warnings).toHaveLength(4);
  });

  test("may lack required fields and keys, as a partial object does", () => {
    expect(restored(keyed(object({ id: text }), "id"), { ".x": [{}, {}] }).spec.x).toEqual([{}, {}]);
  });

  test("is not held to a transition rule", () => {
    const field = {
      ...text,
      ...rules("self == oldSelf", { rule: "oldSelf.hasValue() || self == 'first'", optionalOldSelf: true }),
    };
    expect(restored(field, { ".x": "later" })).toEqual({ spec: { kept: "k", x: "later" }, warnings: [] });
  });

  test.for([
    ["a rule", rules("!has(self.a) || !has(self.b)")],
    ["a junctor", { not: { required: ["a", "b"] } }],
    ["a count", { maxProperties: 2 }],
  ])("a saved value that breaks %s together with an edit is dropped alone", ([, constraint]) => {
    const converter = between(object({ a: text, b: text, c: text }, constraint), object({ a: text }));
    expect(editedIn(converter, { b: "2", c: "3" }, (seen) => (seen.a = "1"))).toEqual({ a: "1", c: "3" });
    expect(converter.warnings).toMatchObject([{ code: "saved-value-refused", path: "spec.b" }]);
  });

  test("of many saved values, only those in conflict are dropped", () => {
    const item = object({ id: text, size: whole, max: whole }, rules("!has(self.max) || self.size <= self.max"));
    const converter = between(keyed(item, "id"), keyed(object({ id: text, size: whole }), "id"));
    const items = Array.from({ length: 300 }, (_, index) => ({ id: `i${index}`, size: 1, max: 5 }));
    const result = editedIn(converter, items, (seen) => seen.forEach((each, index) => (each.size = index % 2 ? 9 : 2)));
    expect(result.map(({ max }) => max)).toEqual(items.map((_, index) => (index % 2 ? undefined : 5)));
  });

  test.for([
    "{",
    "",
    "null",
    "[]",
    '{"v2":1}',
    '{"v2":{"value":{}}}',
    '{"v2":{".spec":{"x":1}}}',
    '{"v2":{".spec":{".trays":{"order":1}}}}',
    '{"v2":{".spec":{".celsius":1e999}}}',
    `{"v2":${'{".a":'.repeat(20_000)}1${"}".repeat(20_001)}`,
  ])("that is damaged is ignored (%#)", (saved) => {
    const converter = ovens();
    expect(converter.convert(withSavedText(oven("v1", { trays: [] }), saved), "v2")).toEqual(oven("v2", { trays: [] }));
    expect(converter.warnings).toMatchObject([{ code: "damaged-annotation" }]);
  });

  test("a warning goes to the process unless someone takes it", () => {
    const emitted = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    const { convert } = defineConversion({ crd: ovenCrd(), hub: "v2", spokes: { v1: {}, v1alpha1: {} } });
    const onWarning = vi.fn();
    convert(withSavedText(oven("v1", {}), "{"), "v2", { onWarning });
    convert(withSavedText(oven("v1", {}), "{"), "v2");
    expect([onWarning.mock.calls.length, emitted.mock.calls.length]).toEqual([1, 1]);
    emitted.mockRestore();
  });
});

describe("functions", () => {
  const convertWith = (toHub) => {
    const converter = ovens({ toHub });
    return { result: converter.convert(oven("v1alpha1", { model: "m" }), "v2"), warnings: converter.warnings };
  };

  test("can change labels, which come back as they were", () => {
    const converter = ovens({ toHub: (_, target) => (target.metadata.labels = { converted: "yes" }) });
    const hub = converter.convert(oven("v1alpha1", {}), "v2");
    expect(hub.metadata.labels).toEqual({ converted: "yes" });
    expect(converter.convert(hub, "v1alpha1")).toEqual(oven("v1alpha1", {}));
  });

  test("cannot change other metadata, or set an unknown field", () => {
    const toHub = (_, target) =>
      Object.assign(target, { metadata: { name: "b" }, spec: { model: "m", celcius: 1, fuel: undefined } });
    expect(convertWith(toHub)).toMatchObject({
      result: oven("v2", { model: "m" }),
      warnings: [
        { code: "metadata-ignored", path: "metadata.name" },
        { code: "unknown-field", path: "spec.celcius" },
      ],
    });
  });

  test("may give the target, or a value that it has assigned", () => {
    const open = object({ template: { type: "object", "x-kubernetes-preserve-unknown-fields": true } });
    const template = { spec: { a: 1 } };
    for (const toHub of [
      (_, { spec }) => (spec.template = template),
      (_, target) => ((target.spec.template = template), target),
    ])
      expect(between(open, object({}), { toHub }).convert(oven("v1", {}), "v2").spec).toEqual({ template });
  });

  test("may write a Date", () => {
    expect(convertWith((_, { spec }) => (spec.model = new Date(0))).result.spec.model).toBe("1970-01-01T00:00:00.000Z");
  });

  test.for([
    [
      "no such unit",
      () => {
        throw new Error("no such unit");
      },
    ],
    ["spec.celsius is NaN", (_, { spec }) => (spec.celsius = NaN)],
    ["spec.trays[0] is undefined", (_, { spec }) => (spec.trays = [undefined])],
    ["spec.door is a Map", (_, { spec }) => (spec.door = new Map())],
    ["nested more than 400 deep", (_, { spec }) => (spec.model = spec)],
    ["must change its target in place", (_, target) => ({ ...target, spec: { model: "m" } })],
    ["must change its target in place", () => ({ spec: { model: "m" } })],
    ["must be synchronous", () => Promise.reject(new Error("late"))],
  ])("fail with: %s", ([cause, toHub]) => {
    expect(() => convertWith(toHub)).toThrow(ConversionError);
    expect(() => convertWith(toHub)).toThrow(
      "Cannot convert Oven deck from v1alpha1 to v2. toHub of v1alpha1 failed: ",
    );
    expect(() => convertWith(toHub)).toThrow(cause);
  });
});

describe("mistakes", () => {
  const spokes = (v1alpha1) => ({ spokes: { v1: {}, v1alpha1 } });

  test.for([
    ["crd must be a CustomResourceDefinition", { crd: "ovens.yaml" }],
    ["Add .crd", { crd: { kind: "Oven", crd: ovenCrd() } }],
    ["spec must be a map", { crd: { ...ovenCrd(), spec: undefined } }],
    ["The hub v3 is not a version", { hub: "v3" }],
    ["spokes must be an object", { spokes: undefined }],
    ["v1alpha1 has no spoke", { spokes: { v1: {} } }],
    ["v2 is the hub", { spokes: { v2: {} } }],
    ["v1alpha2 is not a version", { spokes: { v1alpha2: {} } }],
    ["Did you mean toHub?", spokes({ tohub() {} })],
    ["toHub of v1alpha1 must be a function", spokes({ toHub: 1 })],
    ["spec.haet is not a field of v1alpha1. Did you mean heat?", spokes({ moves: { "spec.haet": "spec.celsius" } })],
    ["spec.heat is not a field of v2", spokes({ moves: { "spec.heat": "spec.heat" } })],
    ["spec.heat[*] is not a field", spokes({ moves: { "spec.heat[*]": "spec.celsius" } })],
    ["Write spec.trays[*]", spokes({ moves: { "spec.trays.count": "spec.trays.loaves" } })],
    ["spec.trays[0].count is not a path", spokes({ moves: { "spec.trays[0].count": "spec.celsius" } })],
    ["metadata.name is not a field", spokes({ moves: { "metadata.name": "spec.model" } })],
    ["must have the same number of [*]", spokes({ moves: { "spec.trays[*].count": "spec.celsius" } })],
    ["spec.bakeFor has the type string", spokes({ moves: { "spec.bakeFor": "spec.bakeMinutes" } })],
    ["spec.model is paired with both", spokes({ moves: { "spec.bakeFor": "spec.model", "spec.model": "spec.model" } })],
  ])("a definition throws: %s", ([message, changes]) => {
    expect(() => defineConversion({ crd: ovenCrd(), hub: "v2", ...spokes({}), ...changes })).toThrow(message);
  });

  test.for([
    ["must be an object", null, "v2"],
    ["Its kind must be Oven", { ...oven("v1"), kind: "Pod" }, "v2"],
    ["v7 is not a version", oven("v7"), "v2"],
    ["example.com/v2 is not a version", oven("v1"), "example.com/v2"],
  ])("a conversion throws: %s", ([message, given, version]) => {
    expect(() => ovens().convert(given, version)).toThrow(message);
  });
});
