// The rules and conditions that make a CRD enforce its types, as the commands that read CRDs see them.
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { secondOpinion } from "../../src/commands/verify/second-opinion/second-opinion.js";
import { compileCrds } from "../../src/compiler/compile.js";
import { jsonSchemaFiles } from "../../src/emit/outputs/json-schema.js";
import { memoryHost } from "../../src/host/memory-host.js";
import { generate, importCrds } from "../../src/index.js";
import { problems } from "../support/diff.js";
import {
  crdOf,
  DECLARED,
  DURATIONS,
  expectVerdicts,
  GROUPS,
  NUMBERS,
  ROOT_NAMES,
  typesOf,
  withMetadata,
} from "../support/enforced-cases.js";
import { generateFrom, project, widget } from "../support/project.js";
import { pageOf } from "../support/reference.js";

const ALL = typesOf(GROUPS.flatMap(([, cases]) => cases));

const crdWith = async (fields) => (await crdOf(`interface Spec {\n${fields}\n}\n${DECLARED}`)).crd;
const singleton = async () => (await generateFrom(withMetadata('{ name: "cluster" }'))).crds[0];

describe("import", () => {
  async function roundTrip({ text }) {
    const cwd = project({ "crd.yaml": text });
    const imported = await importCrds({ cwd, files: ["crd.yaml"], into: "api" });
    expect(imported.diagnostics).toEqual([]);
    const { crds, diagnostics } = await generate({ cwd, write: false });
    expect(diagnostics).toEqual([]);
    expect(crds[0].text).toBe(text);
  }

  test("gives types that generate the same bytes", async () => {
    await roundTrip(await crdOf(ALL));
    await roundTrip(await crdOf("interface Spec { a?: { b?: { /** @immutable */ c?: Int32 } } }"));
    await roundTrip(await singleton());
  });
});

describe("diff", () => {
  const FIXED = "/** @immutable */ id?: Int32";

  test.each([
    ["a new field that holds an immutable one", "a?: string", `a?: string; b?: { c?: { ${FIXED} } }`],
    ["a new immutable field in an optional one", "b?: { size?: Int32 }", `b?: { size?: Int32; ${FIXED} }`],
    [
      "a new member with an immutable field",
      'b?: { sort: "a" } | { sort: "b" }',
      `b?: { sort: "a" } | { sort: "b"; ${FIXED} }`,
    ],
    ["a lower minimum", "/** @minimum 1.5 */ a?: number", "/** @minimum 0.5 */ a?: number"],
    ["a higher maximum", "/** @exclusiveMaximum 1.5 */ a?: number", "/** @exclusiveMaximum 2.5 */ a?: number"],
    [
      "a step in its exact form",
      "/** @schema { multipleOf: 0.5 } @allow unusable-bound */ a?: number",
      "/** @multipleOf 0.5 */ a?: number",
    ],
    ["any key in place of numbers", "a?: Record<number, string>", "a?: Record<string, string>"],
    ["any text in place of a duration", "a?: Duration", "a?: string"],
  ])("passes %s, and not the way back", async (_name, before, after) => {
    const [old, now] = [await crdWith(before), await crdWith(after)];
    expect(await problems(old, now)).toEqual([]);
    expect(await problems(now, old)).not.toEqual([]);
  });
});

test("docs shows bounds as they were written, and a duration and a root's name in words", async () => {
  const page = pageOf([
    await crdWith(`/** @minimum 0.5 @exclusiveMaximum 2.5 @multipleOf 0.01 */ price?: number;
      wait?: Duration; ports?: Record<number, string>`),
  ]);
  expect(page).toMatch(/price.*Minimum: 0\.5.*Less than: 2\.5.*Multiple of: 0\.01 \|/);
  expect(page).toMatch(/wait.*A duration/);
  expect(page).toMatch(/ports.*each key must be a number/);
  expect(pageOf([(await singleton()).crd])).toMatch(/name.*One of: `"?cluster"?`/);
});

describe("the JSON Schema", () => {
  const validatorOf = ({ crd }) =>
    new Ajv({ strict: false, validateFormats: false, multipleOfPrecision: 9 }).compile(
      JSON.parse(jsonSchemaFiles({ crds: [{ crd }], preamble: "" })[0].text),
    );
  const resource = (parts) => ({ apiVersion: "example.com/v1", kind: "Widget", ...parts });

  test("takes the numbers and durations that the server takes", async () => {
    // It has no rules and no duration format, and JavaScript no int64.
    const cases = [...NUMBERS, ...DURATIONS].filter(
      ([tags, , taken]) =>
        !/multipleOf 0\.(01|3)|format duration/.test(tags) && !taken.some((each) => typeof each === "bigint"),
    );
    const isValid = validatorOf(await crdOf(typesOf(cases)));
    await expectVerdicts(cases, (spec) => isValid(resource({ spec })));
  });

  test("holds a root's name to its type", async () => {
    const isValid = validatorOf(await singleton());
    expect(["cluster", "other"].map((name) => isValid(resource({ metadata: { name } })))).toEqual([true, false]);
  });
});

describe("the second opinion", () => {
  async function messagesOn(files, plant = () => undefined) {
    const host = memoryHost(files);
    const [{ crd, resolved }] = (await compileCrds(host, { paths: ["api"] })).crds;
    const schema = structuredClone(crd.spec.versions[0].schema.openAPIV3Schema);
    plant(schema.properties.metadata);
    const { diagnostics } = secondOpinion(host, ["api"], [{ kind: "Widget", version: resolved.versions[0], schema }]);
    return diagnostics.map(({ message }) => message);
  }

  test("agrees with each form", async () => {
    expect(await messagesOn(widget(ALL))).toEqual([]);
    for (const [type, declared] of ROOT_NAMES.slice(0, 3))
      expect(await messagesOn(withMetadata(type, declared))).toEqual([]);
  });

  test.each([
    ["lacks it", (metadata) => delete metadata.properties],
    ['takes "cluster", "other"', (metadata) => metadata.properties.name.enum.push("other")],
  ])("finds a root's name whose schema %s", async (words, plant) => {
    expect(await messagesOn(withMetadata('{ name: "cluster" }'), plant)).toEqual([
      expect.stringMatching(`metadata.name: .* the schema ${words}`),
    ]);
  });
});
