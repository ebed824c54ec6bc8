// Each promise of a conversion, over random schemas. A spoke is the hub with fields dropped, added, renamed or retyped.
import { describe, expect, test } from "vitest";
import { applyDefaults } from "../../../src/apiserver/admission/apply-defaults.js";
import { loadEngine } from "../../../src/apiserver/engine.js";
import { isJsonObject } from "../../../src/core/json.js";
import { fromWireJson, toWireJson } from "../../../src/runtime/cluster/wire-json.js";
import { defineConversion } from "../../../src/runtime/index.js";
import { makeObjects } from "../../../src/testing/cases.js";
import { checkConversion } from "../../../src/testing/index.js";
import { nodesOf, valueAt, withValueAt } from "../../../src/testing/nodes.js";
import { partOf } from "../../../src/testing/partial-objects.js";
import { Random } from "../../../src/testing/random.js";
import { testedVersion } from "../../../src/testing/version.js";
import { dice } from "../../support/dice.js";
import { keyed, list, mapOf, object, ovenCrdWith, savedText, text, whole, withSavedText } from "../../support/oven.js";

const SEEDS = Array.from({ length: Number(process.env.CONVERSION_SEEDS ?? 25) }, (_, index) => index + 1);

const SCALARS = [
  text,
  whole,
  { type: "number" },
  { type: "boolean" },
  { ...text, nullable: true },
  { ...text, enum: ["a", "b"], default: "a" },
  { ...whole, default: 7 },
  { "x-kubernetes-int-or-string": true },
  { "x-kubernetes-preserve-unknown-fields": true },
  list(text, { "x-kubernetes-list-type": "set" }),
];

function someObject(d, depth) {
  const names = ["a", "b", "value", "order", "x.y", "constructor"].filter(() => d.chance(0.55));
  return object(Object.fromEntries(names.map((name) => [name, someSchema(d, depth + 1)])), {
    required: names.filter(() => d.chance(0.2)),
  });
}

function someSchema(d, depth) {
  if (depth > 2 || d.chance(0.4)) return d.pick(SCALARS);
  const inner = someObject(d, depth);
  return d.pick([
    inner,
    inner,
    list(inner),
    list(list(inner)),
    mapOf(inner),
    keyed(object({ ...inner.properties, id: text }), "id"),
  ]);
}

/** `moves` gets each rename. `paths` are those of the node in the spoke and in the hub. */
function spokeOf(d, schema, paths, moves) {
  const below = (...steps) => paths.map((path, index) => path + (steps[index] ?? steps[0]));
  if (schema.items) {
    const items = spokeOf(d, schema.items, below("[*]"), moves);
    return d.chance(0.25) ? list(items) : { ...schema, items };
  }
  if (schema.additionalProperties) return mapOf(spokeOf(d, schema.additionalProperties, below("[*]"), moves));
  if (!schema.properties) return schema;
  const fields = Object.entries(schema.properties).flatMap(([name, field]) => {
    if (name === "id") return [[name, field]];
    if (d.chance(0.25)) return [];
    if (d.chance(0.1)) return [[name, field.type === "boolean" ? text : { type: "boolean" }]];
    const renamed = d.chance(0.25) ? `old-${name}` : name;
    const inner = below(`["${renamed}"]`, `["${name}"]`);
    if (renamed !== name) moves[inner[0]] = inner[1];
    return [[renamed, spokeOf(d, field, inner, moves)]];
  });
  const properties = { ...Object.fromEntries(fields), ...d.maybe(0.4, { own: d.pick(SCALARS) }) };
  return object(properties, { required: schema.required.filter((name) => Object.hasOwn(properties, name)) });
}

/** Rounds a number, and sorts and filters a list, so that both directions lose something. */
const LOSSY = {
  toHub({ spec }, target) {
    if (spec?.tens !== undefined) target.spec.units = Math.min(spec.tens, 50) * 10;
    if (spec?.jobs) target.spec.jobs.sort((a, b) => (a.size ?? 0) - (b.size ?? 0));
  },
  fromHub({ spec }, target) {
    if (spec?.units !== undefined) target.spec.tens = Math.floor(spec.units / 10);
    if (spec?.jobs) target.spec.jobs = target.spec.jobs.filter(({ size }) => size !== 0);
  },
};

async function setUp(seed) {
  const d = dice(seed);
  const hub = someObject(d, 0);
  const specs = { v2: hub };
  const spokes = {};
  for (const name of ["v1", "v1alpha1"]) {
    spokes[name] = { moves: {} };
    specs[name] = spokeOf(d, hub, ["spec", "spec"], spokes[name].moves);
  }
  Object.assign(hub.properties, { units: whole, jobs: list(object({ size: whole, note: text })) });
  Object.assign(specs.v1alpha1.properties, { tens: whole, jobs: list(object({ size: whole, tag: text })) });
  Object.assign(spokes.v1alpha1, LOSSY);
  const crd = ovenCrdWith(Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, { spec }])));
  const warnings = [];
  const converter = defineConversion({ crd, hub: "v2", spokes, onWarning: (warning) => warnings.push(warning) });
  const engine = await loadEngine([]);
  const random = new Random(seed);
  const versions = crd.spec.versions.map((version) => testedVersion(crd, version, engine));
  // A spoke's plain list may repeat an item that the hub's may not. Only a function could mend that.
  const fitsHub = (made) =>
    versions[0].errorsIn(converter.convert(made, "v2")).every(({ keyword }) => keyword === "required");
  const trips = versions.flatMap((from) =>
    makeObjects(from, 5, random)
      .objects.filter(fitsHub)
      .flatMap((original) => versions.filter((to) => to !== from).map((to) => ({ from, to, original }))),
  );
  /** As the server would pass the object on: as text, and with its keys in another order. */
  const convert = (given, { name }) => converter.convert(fromWireJson(toWireJson(withKeysReversed(given))), name);
  return { d, random, converter, convert, trips, warnings };
}

function withKeysReversed(value) {
  if (Array.isArray(value)) return value.map(withKeysReversed);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .map(([key, member]) => [key, withKeysReversed(member)])
      .reverse(),
  );
}

/** vitest's own comparison trips over a field named `constructor`. */
const expectSame = (actual, expected) =>
  expect(JSON.stringify(sorted(actual), null, 1)).toBe(JSON.stringify(sorted(expected), null, 1));

function sorted(value) {
  if (Array.isArray(value)) return value.map(sorted);
  return isJsonObject(value)
    ? Object.fromEntries(
        Object.keys(value)
          .sort()
          .map((key) => [key, sorted(value[key])]),
      )
    : value;
}

const withoutSaved = (converted) => withSavedText(converted, undefined);
const bare = ({ spec }) => JSON.stringify(sorted(spec));

describe.for(SEEDS)("seed %i", async (seed) => {
  const { d, random, converter, convert, trips, warnings } = await setUp(seed);
  const fromHubToPlainSpoke = trips.filter(({ from, to }) => from.name === "v2" && to.name === "v1");

  test("there and back gives the same object, whole or partial", () => {
    expect(trips.length).toBeGreaterThan(15);
    for (const { from, to, original } of trips) {
      for (const given of [original, partOf(from, original, random) ?? from.type])
        expectSame(convert(convert(given, to), from), { metadata: {}, ...given });
    }
    expect(warnings).toEqual([]);
  });

  test("an object that has saved values of its own comes back with them", () => {
    for (const { from, to, original } of trips) {
      const seen = convert(original, to);
      for (const third of new Set(trips.map((trip) => trip.to)))
        expectSame(convert(convert(seen, third), to), third === to ? seen : convert(convert(seen, from), to));
    }
  });

  test("there is an annotation only if something would be lost, and the order of keys does not change it", () => {
    for (const { from, to, original } of trips.filter((trip) => [trip.from.name, trip.to.name].includes("v2"))) {
      const seen = convert(original, to);
      expect(savedText(seen) !== undefined).toBe(bare(convert(withoutSaved(seen), from)) !== bare(original));
      expect(savedText(converter.convert(original, to.name))).toBe(savedText(seen));
    }
  });

  test("the server's defaults lose nothing", () => {
    for (const { from, to, original } of trips) {
      const stored = applyDefaults(from.layout.schema, original);
      const back = convert(applyDefaults(to.layout.schema, convert(stored, to)), from);
      for (const { path, value } of nodesOf(from.layout, stored).filter((node) => typeof node.value !== "object"))
        expect([path, valueAt(back, path)]).toEqual([path, value]);
    }
  });

  test("a removed parent stays removed", () => {
    for (const { from, to, original } of fromHubToPlainSpoke) {
      const seen = convert(original, to);
      const isParent = ({ path, value, layout }) =>
        typeof value === "object" &&
        layout.schema.type &&
        path.every((step) => typeof step === "string") &&
        valueAt(original, path) !== undefined;
      for (const { path } of nodesOf(to.layout, seen).filter(isParent))
        expect([path, valueAt(convert(withValueAt(seen, path, undefined), from), path)]).toEqual([path, undefined]);
    }
  });

  test("items keep their own values when a list is reversed", () => {
    for (const { from, to, original } of fromHubToPlainSpoke) {
      const seen = convert(original, to);
      const plain = applyDefaults(
        from.layout.schema,
        convert(withoutSaved(applyDefaults(to.layout.schema, seen)), from),
      );
      for (const { path, value } of nodesOf(to.layout, seen).filter((node) => Array.isArray(node.value))) {
        const items = valueAt(original, path);
        const isDistinct = items && new Set(valueAt(plain, path).map((spec) => bare({ spec }))).size === items.length;
        // In an item without keys, reversing an inner list changes the content that the item is known by.
        if (!isDistinct || path.some((step) => typeof step === "number")) continue;
        expectSame(
          convert(withValueAt(seen, path, value.toReversed()), from),
          withValueAt(original, path, items.toReversed()),
        );
      }
    }
  });

  test("a changed annotation brings in nothing that the schema refuses", () => {
    const junk = () =>
      d.pick([-1, 1e6, "junk", null, true, [{}], { junk: 1 }, { value: { junk: 1 } }, { value: [1], index: -1 }]);
    const spoil = (value) =>
      isJsonObject(value) && d.chance(0.9)
        ? Object.fromEntries(Object.entries(value).map(([key, member]) => [key, spoil(member)]))
        : junk();
    for (const { from, to, original } of trips.filter((trip) => trip.to.name === "v2" || trip.from.name === "v2")) {
      const seen = convert(original, to);
      const back = convert(withSavedText(seen, JSON.stringify(spoil(JSON.parse(savedText(seen) ?? "{}")))), from);
      expect(from.errorsIn(back).filter(({ keyword }) => keyword !== "required")).toEqual([]);
    }
  });
});

test.concurrent.for(SEEDS)("an edit wins, with seed %i", async (seed) => {
  const { converter } = await setUp(seed);
  const { diagnostics } = await checkConversion(converter, { runs: 10, seed });
  // A spoke may lack a field that the hub requires, or repeat a key, which only a function can mend.
  expect(diagnostics.filter(({ message }) => !/refused: .*(is required| repeats )/.test(message))).toEqual([]);
});
