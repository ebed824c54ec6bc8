import { describe, expect, test } from "vitest";
import { validate } from "../../../src/index.js";
import { createValidator } from "../../../src/runtime/index.js";
import { dice } from "../../support/dice.js";
import { fittingValue, jsonText, mutated } from "../../support/random-resource.js";
import { randomCrd } from "../../support/random-schema.js";
import { widgetCrd } from "../../support/widget-crd.js";

const SPEC = {
  type: "object",
  properties: {
    size: { type: "integer", minimum: 1, default: 2 },
    tags: { type: "array", items: { type: "string" }, default: [] },
    name: { type: "string", "x-kubernetes-validations": [{ rule: "self == oldSelf", message: "is immutable" }] },
    at: { type: "string", format: "date-time" },
    free: { "x-kubernetes-preserve-unknown-fields": true },
  },
};
const STATUS = { properties: { status: { type: "object", properties: { ready: { type: "boolean" } } } } };
const crd = () => widgetCrd(structuredClone(SPEC), { subresources: { status: {} } }, STATUS);
const widget = (spec, rest) => ({
  apiVersion: "example.com/v1",
  kind: "Widget",
  metadata: { name: "w" },
  spec,
  ...rest,
});
const codesAt = (problems) => problems.map(({ code, path }) => `${code} ${path}`.trim());

const { admit } = await createValidator(crd());

describe("the verdict", () => {
  test("an accepted object comes back defaulted, without its nulls", () => {
    const value = widget({ size: 2, tags: [] });
    expect(admit(widget({ name: null }))).toEqual({ ok: true, value, problems: [], warnings: [] });
  });

  test("a problem has a path, a code, a message and a fix", () => {
    const problem = { path: "spec.size", code: "schema-violation", message: "spec.size must be at least 1, not 0." };
    expect(admit(widget({ size: 0 }))).toMatchObject({
      ok: false,
      problems: [{ ...problem, fix: "Correct the value." }],
    });
  });

  test("an unknown field is pruned, and is a problem unless field validation only warns", () => {
    const object = widget({ sizee: 1 });
    const found = [{ code: "undeclared-field", path: "spec.sizee", fix: "Did you mean size?" }];
    expect(admit(object)).toMatchObject({ ok: false, problems: found, warnings: [] });
    expect(admit(object, { fieldValidation: "Warn" })).toMatchObject({ ok: true, problems: [], warnings: found });
    expect(admit(object).value.spec).toEqual({ size: 2, tags: [] });
  });

  test("an update runs transition rules, and ratchets", () => {
    const old = widget({ name: "a", size: 0 });
    const { problems, warnings } = admit(widget({ name: "b", size: 0 }), { old });
    expect([codesAt(problems), codesAt(warnings)]).toEqual([
      ["rule-violation spec.name"],
      ["violation-ratcheted spec.size"],
    ]);
    expect(admit(widget({ name: "b" }), { old: null }).ok).toBe(true);
  });

  test("a field that the storage version drops gets a warning", async () => {
    const skewed = widgetCrd(SPEC, { storage: false });
    skewed.spec.versions.push(...widgetCrd({ type: "object" }, { name: "v2" }).spec.versions);
    const { ok, value, warnings } = (await createValidator(skewed)).admit(widget({ name: "a" }));
    expect([ok, value.spec, codesAt(warnings)]).toEqual([true, {}, ["version-loses-data spec.name"]]);
  });

  test("the status subresource takes only the status", () => {
    const { value } = admit(widget({ size: 5 }, { status: { ready: true } }), {
      old: widget({}),
      subresource: "status",
    });
    expect(value).toEqual(widget({ size: 2, tags: [] }, { status: { ready: true } }));
  });

  test("it is that of validate, on random resources of random CRDs", async () => {
    const verdicts = new Set();
    for (let seed = 1; seed <= 10; seed++) {
      const d = dice(seed);
      const random = randomCrd(d, "example.com");
      const [{ name, schema }] = random.spec.versions;
      const identity = { apiVersion: `example.com/${name}`, kind: random.spec.names.kind };
      const objects = Array.from({ length: 10 }, () => {
        const spec = fittingValue(d, schema.openAPIV3Schema.properties.spec);
        return widget(d.chance(0.5) ? mutated(d, spec) : spec, identity);
      });
      const overlay = { "crd.json": jsonText(random), "objects.yaml": objects.map(jsonText).join("\n---\n") };
      const { resources, diagnostics } = await validate({ overlay, crds: ["crd.json"], files: ["objects.yaml"] });
      const validator = await createValidator(random);
      const results = objects.map((object) => validator.admit(object));
      expect(results.map(({ ok, value }) => (ok ? value : undefined))).toEqual(resources.map(({ stored }) => stored));
      const messages = (found) => new Set(found.map(({ code, message }) => `${code}: ${message}`));
      expect(messages(results.flatMap(({ problems, warnings }) => [...problems, ...warnings]))).toEqual(
        messages(diagnostics),
      );
      for (const { ok } of results) verdicts.add(ok);
    }
    expect(verdicts.size).toBe(2);
  });
});

describe("an object in memory", () => {
  test("is read as JSON.stringify would write it, but keeps a bigint's digits", () => {
    class Spec {
      at = new Date(0);
      name = undefined;
      size = 2n ** 62n;
      free = [undefined, 1n];
    }
    const spec = { at: "1970-01-01T00:00:00.000Z", size: 2n ** 62n, free: [null, 1], tags: [] };
    expect(admit(widget(new Spec()))).toEqual({ ok: true, value: widget(spec), problems: [], warnings: [] });
  });

  test("is read through toJSON, as a URL is", () => {
    const { value } = admit(widget({ free: { a: new URL("https://example.com/a"), b: { toJSON: () => 1n } } }));
    expect(value.spec.free).toEqual({ a: "https://example.com/a", b: 1 });
  });

  const builtIns = [new Map([["a", 1]]), new Set(), Buffer.from("a"), new Date(NaN), new Error("a"), /a/];
  test.for([NaN, Infinity, () => 1, Symbol("a"), { toJSON: () => NaN }, ...builtIns])(
    "is refused if it holds %s, which JSON would lose",
    (free) => {
      expect(codesAt(admit(widget({ free: { a: [free] } })).problems)).toEqual(["schema-violation spec.free.a[0]"]);
    },
  );

  test("is refused if it contains itself, even twice", () => {
    const free = {};
    Object.assign(free, { a: free, b: free });
    expect(codesAt(admit(widget({ free })).problems)).toEqual(["limit-exceeded"]);
  });

  test("keeps a field named __proto__ as a field", () => {
    const { value } = admit(widget({ free: JSON.parse('{"__proto__": {"a": 1}}') }));
    expect(JSON.stringify(value.spec.free)).toBe('{"__proto__":{"a":1}}');
  });

  test("shares nothing with the result, and nor does the CRD", async () => {
    const [own, object] = [crd(), widget({ free: { list: [] } })];
    const validator = await createValidator(own);
    const { spec } = validator.admit(object).value;
    spec.tags.push("a");
    spec.free.list.push(1);
    own.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.tags.default.push("b");
    expect(object).toEqual(widget({ free: { list: [] } }));
    expect(validator.admit(object).value.spec.tags).toEqual([]);
  });
});

describe("bad input", () => {
  test.for([
    [null, "unserved-kind"],
    [undefined, "unserved-kind"],
    ["{}", "unserved-kind"],
    [[widget({})], "unserved-kind"],
    [{ spec: {} }, "unserved-kind apiVersion"],
    [widget({}, { apiVersion: "other.example.com/v1" }), "unserved-kind apiVersion"],
    [widget({}, { apiVersion: "example.com/v2" }), "unserved-kind apiVersion"],
    [widget({}, { kind: "Gadget" }), "unserved-kind kind"],
  ])("%j is refused, never skipped", ([object, problem]) => {
    const { ok, problems } = admit(object);
    expect([ok, codesAt(problems)]).toEqual([false, [problem]]);
  });

  test.for([
    [[]],
    [widget({ size: NaN })],
    [widget({}, { kind: "Gadget" })],
    [widget({}, { metadata: { name: "x" } })],
  ])("%j cannot be the old object", ([old]) =>
    expect(codesAt(admit(widget({}), { old }).problems)).toEqual(["unusable-old"]),
  );

  test("an old object of another version will do, unless a webhook would convert it", async () => {
    const old = widget({}, { apiVersion: "example.com/v2" });
    const converted = crd();
    converted.spec.conversion = { strategy: "Webhook" };
    expect(admit(widget({}), { old }).ok).toBe(true);
    expect(codesAt((await createValidator(converted)).admit(widget({}), { old }).problems)).toEqual(["unusable-old"]);
  });

  test("a wrong option throws", () => {
    expect(() => admit(widget({}), { subresource: "scale" })).toThrow("must be status, not scale");
    expect(() => admit(widget({}), { fieldValidation: "warn" })).toThrow("must be Strict or Warn");
  });

  test.for([
    [undefined, "needs a CRD"],
    ["crd.yaml", "needs a CRD"],
    [widget({}), "apiVersion"],
    [{ kind: "Widget", crd: crd() }, "takes Kind.crd"],
    [widgetCrd({}, { schema: undefined }), "schema"],
  ])("case %# is no CRD", ([given, message]) => expect(createValidator(given)).rejects.toThrow(message));
});
