import { describe, expect, it } from "vitest";
import { compareApis } from "../../src/analysis/diff/compare-apis.js";
import { compareCrds } from "../../src/analysis/diff/compare-crds.js";
import { reviewCrdFile } from "../../src/analysis/review-crd.js";
import { findSkew } from "../../src/analysis/skew/find-skew.js";
import { lostFieldWarnings } from "../../src/apiserver/admission/lost-fields.js";
import { schemaFindings } from "../../src/apiserver/admission/schema/schema-findings.js";
import { EACH, showPath } from "../../src/core/path.js";
import { dice } from "../support/dice.js";
import { kite } from "../support/diff.js";
import { fittingValue, jsonText } from "../support/random-resource.js";
import { editedSchema, schemaOf } from "../support/random-schema.js";
import { A, AB, object, SKEW_CASES, skewed, TEXT, WEBHOOK } from "../support/skew.js";

const shown = (crd) => findSkew(crd).map(({ effect, path }) => `${effect} ${showPath(path)}`);

describe("the paths that lose data", () => {
  it.each(SKEW_CASES)("$name", ({ stored, served, skews }) => {
    expect(shown(skewed(stored, served))).toEqual(skews);
    const reversed = skews.map((each) =>
      each.replace(/^\w+/, (e) => ({ dropped: "erased", erased: "dropped" })[e] ?? e),
    );
    expect(shown(skewed(served, stored)).sort()).toEqual(reversed.sort());
  });

  it("are none with a webhook, in an unserved version, or for the fields that every resource has", () => {
    expect(shown(skewed(A, AB, { conversion: WEBHOOK }))).toEqual([]);
    expect(shown(kite({ versions: [{ spec: A }, { name: "v2", served: false, spec: AB }] }))).toEqual([]);
    const spelt = object({ apiVersion: TEXT, kind: TEXT, metadata: object({ name: TEXT }) });
    expect(shown(kite({ versions: [{ root: spelt }, { name: "v2", root: object({}) }] }))).toEqual([]);
  });

  it("are found against a storage version that is not served", () => {
    expect(
      shown(
        kite({
          versions: [
            { served: false, spec: A },
            { name: "v2", spec: AB },
          ],
        }),
      ),
    ).toEqual(["dropped spec.b"]);
  });

  it("cover each field that pruning takes from a random value that is valid in both versions", () => {
    const d = dice(5);
    let losses = 0;
    for (let run = 0; run < 1500; run++) {
      const stored = schemaOf(d, 2);
      const crd = skewed(stored, editedSchema(d, editedSchema(d, stored)));
      const [storage, version] = crd.spec.versions;
      const specIn = ({ schema }) => schema.openAPIV3Schema.properties.spec;
      const valid = (from) => {
        const spec = fittingValue(d, specIn(from));
        return [storage, version].every((each) => schemaFindings(specIn(each), spec).length === 0) ? { spec } : {};
      };
      const [lost] = lostFieldWarnings({ crd, version, object: valid(version), old: valid(storage) });
      if (!lost) continue;
      losses++;
      const covers = ({ path }) => path.every((step, index) => step === EACH || step === lost.path[index]);
      expect(findSkew(crd).some(covers), jsonText(crd.spec.versions)).toBe(true);
    }
    expect(losses).toBeGreaterThan(30);
  });
});

describe("the finding", () => {
  it("names the worst first, and stands at the first path", async () => {
    const crd = skewed(object({ a: TEXT, n: TEXT }), object({ z: TEXT, n: { type: "integer" } }));
    expect(await reviewCrdFile(crd, {})).toMatchObject([
      {
        code: "version-loses-data",
        at: ["spec", "versions", 1, "schema", "openAPIV3Schema", "properties", "spec", "properties", "z"],
        message:
          "No webhook converts the versions of Kite, so data is lost: a write through v2 drops spec.z, which v1 does not store; spec.n is integer in v2 but string in v1; a write through v2 erases spec.a, which v1 stores.",
      },
    ]);
  });

  it("counts the paths that it does not name", async () => {
    const many = object(Object.fromEntries([..."abcdefg"].map((name) => [name, TEXT])));
    expect((await reviewCrdFile(skewed(many, object({}, { maxProperties: 0 })), {}))[0].message).toContain(
      "spec.e, which v1 stores; and 2 more.",
    );
  });
});

describe("in a diff", () => {
  const verdicts = (changes) =>
    changes
      .filter(({ level }) => level !== "info")
      .map(({ level, code, path = [] }) => `${level} ${code} ${showPath(path)}`.trim());
  const one = (spec) => kite({ versions: [{ spec }] });
  const storedInV2 = (v1, v2) => kite({ versions: [{ name: "v2", spec: v2 }, { spec: v1 }] });
  const retired = kite({ versions: [{}, { name: "v2", served: false }] });
  const WHOLE = object({ a: { type: "integer" } });
  it.each([
    [["breaking version-loses-data spec.b"], one(A), skewed(A, AB)],
    [["breaking version-loses-data spec.a"], one(A), skewed(A, WHOLE)],
    [["breaking version-loses-data spec.b"], one(AB), skewed(AB, A)],
    [["breaking version-loses-data spec.b"], skewed(A, A), skewed(AB, A)],
    [["breaking version-loses-data spec.a"], skewed(A, A), skewed(A, object({ a: { ...TEXT, nullable: true } }))],
    [[], skewed(A, AB), skewed(A, AB)],
    [[], skewed(A, AB), skewed(AB, AB)],
    [[], skewed(object({}), object({ x: AB })), skewed(object({ x: A }), object({ x: AB }))],
    [[], skewed(A, WHOLE), storedInV2(A, WHOLE)],
    [["breaking version-loses-data spec.b"], skewed(A, AB), storedInV2(A, AB)],
    [["breaking storage-lacks-field spec.b"], skewed(AB, A), storedInV2(AB, A)],
    [[], skewed(A, AB), skewed(A, AB, { conversion: WEBHOOK })],
    [
      ["breaking conversion-changed", "breaking version-loses-data spec.b"],
      skewed(A, AB, { conversion: WEBHOOK }),
      skewed(A, AB),
    ],
    [["risky version-removed"], retired, kite()],
    [["risky version-removed"], { ...retired, status: { storedVersions: ["v1"] } }, kite()],
    [["breaking version-removed"], { ...retired, status: { storedVersions: ["v2", "v1"] } }, kite()],
    [["risky version-removed"], { ...retired, spec: { ...retired.spec, conversion: WEBHOOK } }, kite()],
  ])("%j (%#)", async (expected, before, after) => {
    expect(verdicts(await compareCrds(before, after))).toEqual(expected);
  });

  it("is new in a new CRD", async () => {
    expect(verdicts(await compareApis([], [skewed(A, AB)]))).toEqual(["breaking version-loses-data spec.b"]);
  });
});

describe("of one write", () => {
  const lost = (crd, request) => lostFieldWarnings({ crd, version: crd.spec.versions[1], ...request });

  it("names only the fields that the resource has", () => {
    expect(lost(skewed(A, AB), { object: { spec: { a: "x", typo: 1 } } })).toEqual([]);
    expect(lost(skewed(A, AB), { object: { spec: { b: "x" } } })).toMatchObject([{ at: ["spec", "b"] }]);
    expect(lost(skewed(A, AB, { conversion: WEBHOOK }), { object: { spec: { b: "x" } } })).toEqual([]);
  });

  it("names the stored fields that an update erases", () => {
    const [{ message }] = lost(skewed(AB, A), { object: { spec: {} }, old: { spec: { b: "x" } } });
    expect(message).toContain("erases the stored spec.b, which v2 does not have");
  });

  it("names a null that the storage version does not keep, but not one that asks for the default", () => {
    const [nullable, defaulted] = [{ nullable: true }, { default: "x" }].map((more) =>
      object({ a: { ...TEXT, ...more } }),
    );
    const request = { object: { spec: { a: null } } };
    expect(lost(skewed(A, nullable), request)).toMatchObject([{ at: ["spec", "a"] }]);
    expect(lost(skewed(defaulted, nullable), request)).toMatchObject([{ at: ["spec", "a"] }]);
    expect(lost(skewed(A, defaulted), request)).toEqual([]);
  });

  it("leaves out the part that the endpoint ignores", () => {
    const version = (fields) => ({ subresources: { status: {} }, root: object({ spec: fields, status: fields }) });
    const crd = kite({ versions: [version(A), { name: "v2", ...version(AB) }] });
    const both = { spec: { b: "x" }, status: { b: "x" } };
    expect(lost(crd, { object: both })[0].message).toContain("drops spec.b, which");
    expect(lost(crd, { object: both, isStatusUpdate: true })[0].message).toContain("drops status.b, which");
  });
});
