import { describe, expect, test } from "vitest";
import { SAVED_VALUES_ANNOTATION } from "../../src/runtime/index.js";
import { checkConversion } from "../../src/testing/index.js";
import { ALPHA, between, keyed, list, mapOf, object, oven, ovens, savedText, text, whole } from "../support/oven.js";

const OPTIONS = { runs: 40, seed: 1 };
const rule = (written) => ({ "x-kubernetes-validations": [{ rule: written }] });

/** The sound function, and then `fault`. */
const after = (name, fault) =>
  ovens({ [name]: (source, target) => (ALPHA[name](source, target), fault(source, target)) });

/** A converter whose results `spoil` changes, as a fault in the library would. */
function spoiled(spoil) {
  const sound = ovens();
  return {
    ...sound,
    convert: (given, version, options) => {
      const result = sound.convert(given, version, options);
      spoil(result, given, version);
      return result;
    },
  };
}

test("a sound conversion passes, and lists what only the annotation holds", async () => {
  expect(await checkConversion(ovens(), OPTIONS)).toMatchObject({
    ok: true,
    diagnostics: [],
    savedPaths: [
      "spec.bakeFor",
      "spec.bell",
      "spec.door",
      "spec.door.glass",
      "spec.fuel",
      "spec.phases",
      "spec.phases[*].fan",
      "spec.phases[*].steam",
      "spec.trays[*].lining",
      "status.fault",
    ],
    savedPathsByVersion: { v1: ["spec.phases[*].fan"], v1alpha1: ["spec.bakeFor", "spec.bell"] },
  });
});

test("a forgotten rename shows in savedPaths", async () => {
  const { savedPaths } = await checkConversion(ovens({ moves: {} }), OPTIONS);
  expect(savedPaths).toEqual(expect.arrayContaining(["spec.heat", "spec.celsius", "spec.trays[*].count"]));
});

describe("savedPaths is the same for each seed, with few runs too,", () => {
  const tags = {
    toHub: ({ spec }, target) => spec?.tags && (target.spec.tags = spec.tags.split(",")),
    fromHub: ({ spec }, target) => spec?.tags && (target.spec.tags = spec.tags.join(",")),
  };
  const env = {
    toHub: ({ spec }, target) =>
      spec?.env && (target.spec.env = Object.entries(spec.env).map(([name, value]) => ({ name, value }))),
    fromHub: ({ spec }, target) =>
      spec?.env && (target.spec.env = Object.fromEntries(spec.env.map(({ name = "", value = "" }) => [name, value]))),
  };
  const pair = object({ name: text, value: text }, { required: ["name", "value"] });

  test.concurrent.for([
    [
      "where an empty list or a comma is lost",
      between(object({ tags: list(text) }), object({ tags: text }), tags),
      ["spec.tags", "spec.tags[*]"],
    ],
    [
      "where two items of one name are",
      between(object({ env: list(pair) }), object({ env: mapOf(text) }), env),
      ["spec.env", "spec.env[*]"],
    ],
    [
      "where an empty parent is",
      between(object({ box: object({ a: text, b: text }, {}) }), object({ a: text, b: text }), {
        moves: { "spec.a": "spec.box.a", "spec.b": "spec.box.b" },
      }),
      ["spec.box"],
    ],
  ])("%s", async ([, converter, expected]) => {
    const results = await Promise.all([1, 2, 3].map((seed) => checkConversion(converter, { runs: 2, seed })));
    expect(results.map(({ savedPaths }) => savedPaths)).toEqual([expected, expected, expected]);
  });
});

describe("it makes what server-side apply sends:", () => {
  test("an object that breaks a rule, since one manager's fields are gone", async () => {
    const spec = object({ a: text, b: text }, rule("has(self.a) || has(self.b)"));
    const toHub = ({ spec }) => spec && (spec.a ?? spec.b).length;
    const wider = { ...spec, properties: { ...spec.properties, c: text } };
    expect((await checkConversion(between(wider, wider, { toHub }), OPTIONS)).diagnostics).toMatchObject([
      { code: "conversion-throws" },
    ]);
  });

  test("null for an emptied parent, beside saved values, but no item without its key or cut from an atomic list", async () => {
    const seen = [];
    const item = object({ id: text, size: whole });
    const fields = { items: keyed(item, "id"), fixed: list(whole, { minItems: 2 }) };
    const converter = between(
      object({ ...fields, box: object({ a: text, hidden: text }) }),
      object({ ...fields, box: object({ a: text }) }),
    );
    const convert = (given, ...rest) => (seen.push(given), converter.convert(given, ...rest));
    expect((await checkConversion({ ...converter, convert }, OPTIONS)).diagnostics).toEqual([]);
    expect(seen.some((each) => each.spec?.box === null && savedText(each)?.includes("hidden"))).toBe(true);
    expect(seen.some(({ spec }) => spec?.items === null)).toBe(true);
    expect(
      seen.filter(({ spec }) => spec?.items?.some(({ id }) => id === undefined) || spec?.fixed?.length < 2),
    ).toEqual([]);
  });
});

test("a field may be moved into an object that has others", async () => {
  const converter = between(object({ o: object({ a: text, b: text }) }), object({ a: text }), {
    moves: { "spec.a": "spec.o.a" },
  });
  expect((await checkConversion(converter, OPTIONS)).diagnostics).toEqual([]);
});

test("many refused results do not hide a fault of another kind", async () => {
  const fields = (schema) =>
    object(Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`f${index}`, schema])));
  const toHub = ({ spec }) => {
    if (spec === undefined) throw new Error("no spec");
  };
  const converter = between(fields(text), fields({ ...text, minLength: 40 }), { toHub });
  const codes = (await checkConversion(converter, { runs: 5 })).diagnostics.map(({ code }) => code);
  expect(codes).toEqual([...Array(20).fill("conversion-invalid-result"), "conversion-throws"]);
});

describe("a planted fault is caught", () => {
  let calls = 0;
  let time;
  // It is read once in each turn of the event loop, so that no second ends in the middle of a round trip.
  const clock = () => {
    if (!time) setImmediate(() => (time = undefined));
    return (time ??= new Date().toISOString().slice(0, 19));
  };

  test.for([
    ["a throw without a spec", "conversion-throws", undefined, after("toHub", ({ spec }) => spec.bell)],
    [
      "a throw without a required field",
      "conversion-throws",
      undefined,
      after("fromHub", ({ spec }) => spec?.model.length),
    ],
    ["a throw without a name", "conversion-throws", undefined, after("toHub", ({ metadata }) => metadata.name.length)],
    ["a throw for an empty list", "conversion-throws", undefined, after("toHub", ({ spec }) => spec?.trays?.[0].id)],
    [
      "a counter",
      "conversion-unsteady",
      "spec.celsius",
      after("toHub", (_, { spec }) => spec && (spec.celsius = calls++ % 500)),
    ],
    [
      "a clock with whole seconds",
      "conversion-unsteady",
      undefined,
      after("toHub", (_, { status }) => status && (status.fault = clock())),
    ],
    [
      "a wrong pattern",
      "conversion-invalid-result",
      "spec.bakeFor",
      after("fromHub", (_, { spec }) => spec?.bakeFor && (spec.bakeFor += "in")),
    ],
    [
      "one past a bound",
      "conversion-invalid-result",
      "spec.celsius",
      after("toHub", (_, { spec }) => spec?.celsius && spec.celsius++),
    ],
    [
      "a wrong type in the status",
      "conversion-invalid-result",
      "status.baked",
      after("toHub", (_, { status }) => status && (status.baked = "1")),
    ],
    [
      "a missing required field",
      "conversion-invalid-result",
      "spec.model",
      after("toHub", (_, { spec }) => delete spec?.model),
    ],
    [
      "a repeated key",
      "conversion-invalid-result",
      "spec.trays[*]",
      after("toHub", (_, { spec }) => spec?.trays?.forEach((tray) => (tray.id = "a"))),
    ],
    [
      "a misspelt field",
      "conversion-invalid-result",
      "spec.fule",
      after("toHub", (_, { spec }) => spec && (spec.fule = "Gas")),
    ],
    [
      "a changed name",
      "conversion-invalid-result",
      "metadata.name",
      after("toHub", (_, { metadata }) => (metadata.name = "b")),
    ],
    [
      "an invalid label",
      "conversion-invalid-result",
      "metadata.labels[*]",
      after("toHub", (_, { metadata }) => (metadata.labels = { a: "b c" })),
    ],
    [
      "a dropped annotation",
      "conversion-loses-value",
      undefined,
      spoiled((result) => delete result.metadata.annotations?.[SAVED_VALUES_ANNOTATION]),
    ],
    ["a changed input", "conversion-loses-value", "spec.bell", spoiled((_, given) => delete given.spec?.bell)],
  ])("%s", async ([, code, path, converter]) => {
    const { ok, diagnostics } = await checkConversion(converter, OPTIONS);
    expect(ok).toBe(false);
    expect(diagnostics).toContainEqual(expect.objectContaining({ code, ...(path && { path }) }));
  });

  test("a saved value that is restored over an edit", async () => {
    const converter = spoiled((result, given, version) => {
      const saved = JSON.parse(savedText(given) ?? "{}").v1alpha1?.[".spec"]?.[".bakeFor"];
      if (saved && version === "v1alpha1" && result.spec) result.spec.bakeFor = saved.value;
    });
    const { diagnostics } = await checkConversion(converter, { runs: 200 });
    expect(new Set(diagnostics.map(({ code }) => code))).toEqual(new Set(["conversion-loses-edit"]));
  });

  test("a value that the other version's default changes", async () => {
    const converter = between(
      object({ seconds: { type: "integer" } }),
      object({ amount: { type: "integer" }, unit: { ...text, default: "m" } }),
      {
        toHub: ({ spec }, target) =>
          spec?.amount !== undefined && (target.spec.seconds = spec.amount * (spec.unit === "m" ? 60 : 1)),
        fromHub: ({ spec }, target) => spec?.seconds !== undefined && (target.spec.amount = spec.seconds),
      },
    );
    expect((await checkConversion(converter, OPTIONS)).diagnostics).toMatchObject([
      { code: "conversion-loses-value", path: "spec.seconds", object: { spec: { seconds: 1 } } },
    ]);
  });
});

test("a failure has the smallest object, and the same one for the same seed", async () => {
  const converter = after(
    "toHub",
    ({ spec }) => spec?.trays?.some(({ count }) => count > 137) && expect.unreachable("too many"),
  );
  const { diagnostics } = await checkConversion(converter, OPTIONS);
  const smallest = { ...oven("v2", { model: "", trays: [{ id: "", loaves: 138 }] }), metadata: { name: "a" } };
  expect(diagnostics).toMatchObject([{ code: "conversion-throws", message: expect.stringContaining("too many") }]);
  expect([diagnostics[0].object, JSON.parse(diagnostics[0].detail)]).toEqual([smallest, smallest]);
  expect(() => converter.convert(smallest, diagnostics[0].to)).toThrow("too many");
  expect((await checkConversion(converter, OPTIONS)).diagnostics).toEqual(diagnostics);
});

test("another seed gives other objects", async () => {
  const seenWith = async (seed) => {
    const seen = [];
    await checkConversion(
      after("toHub", (source) => seen.push(source)),
      { runs: 3, seed },
    );
    return seen;
  };
  expect(await seenWith(1)).toEqual(await seenWith(1));
  expect(await seenWith(1)).not.toEqual(await seenWith(2));
});

test.concurrent.for([
  ["a pattern in Go's syntax", { ...text, pattern: "(?i)^[[:alpha:]]{3}-\\pL\\z" }],
  ["a long match", { ...text, pattern: "^sha256:[a-f0-9]+$", minLength: 71, maxLength: 80 }],
  ...["date-time", "date", "duration", "byte", "uuid", "ipv4", "ipv6", "email"].map((format) => [
    format,
    { ...text, format },
  ]),
  ["a narrow range", { type: "number", minimum: 0.1, maximum: 0.2, exclusiveMinimum: true }],
  ["a multiple", { type: "integer", minimum: 1e12, multipleOf: 7 }],
  ["an int-or-string", { "x-kubernetes-int-or-string": true, pattern: "^\\d+Gi$" }],
  ["an enum behind allOf", { ...text, nullable: true, allOf: [{ enum: ["only"] }] }],
  ["a rule that names a value", { ...text, ...rule("self.startsWith('s3://')") }],
  ["a URL", { ...text, ...rule("isURL(self)") }],
  ["a union", object({ a: text, b: text, c: text }, { oneOf: ["a", "b", "c"].map((name) => ({ required: [name] })) })],
  ["equal fields", object({ a: whole, b: whole }, { required: ["a", "b"], ...rule("self.a == self.b && self.a > 9") })],
  ["a long set", list(whole, { minItems: 12, "x-kubernetes-list-type": "set" })],
  ["a long keyed list", { ...keyed(object({ id: text }), "id"), minItems: 6 }],
  ["a large map", { ...mapOf(text), minProperties: 9 }],
  [
    "an embedded resource",
    { type: "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true },
  ],
])("it makes objects with %s", async ([, x]) => {
  const converter = between(object({ x }, { required: ["x"] }), object({}), {
    toHub: (_, target) => delete target.spec,
  });
  expect(await checkConversion(converter, { runs: 10 })).toMatchObject({
    diagnostics: [],
    savedPathsByVersion: { v2: expect.arrayContaining(["spec"]) },
  });
});

describe("a value that it cannot make", () => {
  const secret = { ...text, ...rule("self.size() == 4 && self.charAt(0) + self.charAt(3) == 'qz'") };
  const needing = (required) => between(object({ x: secret }, { required }), object({ x: secret }, { required }));
  const samples = ["v1", "v2"].map((version) => oven(version, { x: "quiz" }));

  test.for([
    [["x"], "error"],
    [[], "warning"],
  ])("is reported, until samples have it (required: %j)", async ([required, severity]) => {
    const reported = { code: "conversion-untested", severity, path: "spec.x" };
    expect(await checkConversion(needing(required), OPTIONS)).toMatchObject({
      ok: severity === "warning",
      diagnostics: [reported, reported],
    });
    expect(await checkConversion(needing(required), { ...OPTIONS, samples })).toMatchObject({
      ok: true,
      diagnostics: [],
    });
  });

  test.for([
    { ...text, pattern: "^[^\\s\\S]$" },
    { ...text, pattern: "$a" },
    { ...whole, minimum: 501 },
    list({ type: "boolean" }, { minItems: 3, "x-kubernetes-list-type": "set" }),
  ])("ends the search: %j", async (x) => {
    const spec = object({ x }, { required: ["x"] });
    expect((await checkConversion(between(spec, spec), OPTIONS)).ok).toBe(false);
  });

  test("no runs and no samples do not pass", async () => {
    expect((await checkConversion(ovens(), { runs: 0 })).ok).toBe(false);
  });
});

test("a sample finds what chance does not, and a bad one is reported", async () => {
  const converter = after("toHub", ({ spec }) => spec?.model === "rare" && expect.unreachable("rare"));
  const samples = [
    oven("v1alpha1", { model: "rare", heat: 7 }),
    oven("v1", {}),
    oven("v1", { celsius: "hot" }),
    oven("v9", {}),
  ];
  expect((await checkConversion(converter, { runs: 5, samples })).diagnostics).toMatchObject([
    { code: "bad-sample", message: expect.stringContaining("samples[2] is not valid: spec.celsius") },
    { code: "bad-sample", message: expect.stringContaining("samples[3]") },
    { code: "conversion-throws", object: oven("v1alpha1", { model: "rare" }) },
  ]);
});

test.for([
  ["takes what defineConversion returns", {}, {}],
  ["runs must be", ovens(), { runs: 1.5 }],
  ["seed must be", ovens(), { seed: "a" }],
  ["samples must be", ovens(), { samples: {} }],
])("it rejects: %s", ([message, converter, options]) =>
  expect(checkConversion(converter, options)).rejects.toThrow(message),
);
