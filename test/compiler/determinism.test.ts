import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededOrder } from "../../src/commands/verify/generator.js";
import { generate } from "../../src/index.js";
import { crdgen, generateFrom, project, ROOT, widget } from "../support/project.js";
import { randomApi, sourcesOf } from "../support/random-api.js";

const permutations = (items) =>
  items.length <= 1
    ? [items]
    : items.flatMap((item, index) => permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));

describe.each(permutations(["api/v1alpha3", "api/v1alpha4", "api/v1beta1"]))("with the paths %s %s %s", (...paths) => {
  const instance = async () =>
    (await generate({ cwd: join(ROOT, "testdata/versions"), paths, write: false })).crds[0].crd;
  const eachVersion = async (pick) =>
    (await instance()).spec.versions.map(({ schema }) => pick(schema.openAPIV3Schema.properties.spec.properties));

  test("a category that only one version states does not come and go", async () => {
    expect((await instance()).spec.names.categories).toEqual(["fleet"]);
  });

  test("an atomic map type is on every use of its type, and on no other use of its field's type", async () => {
    expect(await eachVersion(({ secret }) => secret["x-kubernetes-map-type"])).toEqual(["atomic", "atomic", "atomic"]);
    expect(await eachVersion(({ pool }) => pool["x-kubernetes-map-type"])).toEqual([undefined, "atomic", undefined]);
  });

  test("apiGroup is required where it is said to be, and nowhere else", async () => {
    expect(await eachVersion(({ pool }) => pool.required)).toEqual([["name"], ["name"], ["apiGroup", "name"]]);
    expect((await eachVersion(({ spare }) => spare?.required))[2]).toEqual(["name"]);
  });
});

// The random versions have little in common, and derive types from marked ones.
const allow = ["version-loses-data", "markers-dropped"];

async function textsOf(files, options) {
  const { crds, diagnostics } = await generateFrom(files, { ...options, allow });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return crds.map(({ text }) => text);
}

// It comes first, and makes the checker meet every literal in another order.
const UNRELATED = {
  "api/a/unrelated.ts": `import type { Resource } from "crdgen";
    export interface Ref { other: boolean }
    /** @group zzz.example.com @version v1 */
    export interface Other extends Resource { a: keyof Record<"zeta" | "9" | "10" | "on" | "blue" | "Green" | "red" | "Beta", Ref> }`,
};

test("reordering files, arguments, imports, declarations and fields, or adding a file, moves no byte", async () => {
  const property = fc.asyncProperty(randomApi, fc.nat(), async (api, seed) => {
    const expected = await textsOf(sourcesOf(api));
    const order = seededOrder(seed);
    const files = { ...sourcesOf(api, order, `renamed${seed}.ts`), ...UNRELATED };
    expect((await textsOf(files, { paths: order(Object.keys(files)) })).slice(0, -1)).toEqual(expected);
  });
  await fc.assert(property, { seed: 20, numRuns: 25 });
});

test("a version generated alone has the schema that it has beside its siblings", async () => {
  const property = fc.asyncProperty(randomApi, async (api) => {
    const cwd = project(sourcesOf(api));
    const together = (await generate({ cwd, allow, write: false })).crds;
    expect(together).toHaveLength(2);
    for (const { name } of api.versions) {
      const alone = (await generate({ cwd, allow, paths: [`api/${name}`], write: false })).crds;
      const schemas = (crds) =>
        crds.map(({ crd }) => crd.spec.versions.find((version) => version.name === name).schema);
      expect(schemas(alone)).toEqual(schemas(together));
    }
  });
  await fc.assert(property, { seed: 21, numRuns: 15 });
});

test("line endings, a byte order mark, locale and time zone move no byte", async () => {
  const files = sourcesOf(fc.sample(randomApi, { seed: 22, numRuns: 1 })[0]);
  const windows = Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
  const env = { LC_ALL: "tr_TR.UTF-8", TZ: "Asia/Kathmandu" };
  const { stdout } = await crdgen(
    project(Object.fromEntries(windows)),
    ["generate", "--stdout", ...allow.flatMap((code) => ["--allow", code])],
    { env },
  );
  expect(stdout).toBe((await textsOf(files)).join(""));
});

test("members with no written order that differ only in their prose do not follow the checker's order", async () => {
  const files = widget(
    "interface Spec { v: M[keyof M] } interface M { red: { /** R */ x: string }; blue: { /** B */ x: string } }",
  );
  expect((await textsOf({ ...files, ...UNRELATED }))[0]).toBe((await textsOf(files))[0]);
});
