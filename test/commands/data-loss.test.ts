// `version-loses-data` and the `conversion` setting, in each command that has them.
import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { check, diff, explain, generate, loadConfig, validate, verify } from "../../src/index.js";
import { crdgen, generateFrom, project, write } from "../support/project.js";
import { A, AB, skewed, WEBHOOK } from "../support/skew.js";

const version = (name, fields, tags = "") => ({
  [`api/${name}/kite.ts`]: `import type { Resource } from "crdgen";
/** ${tags} */
export interface Kite extends Resource<"example.com/${name}", "Kite"> {
  spec: {
    ${fields.map((field) => `${field}?: string;`).join("\n")}
  };
}`,
});
const V1 = version("v1", ["a"], "@storageVersion");
const SOURCES = { ...V1, ...version("v2", ["a", "b"]) };
const RESOURCE = { "kite.yaml": "apiVersion: example.com/v2\nkind: Kite\nmetadata: { name: k }\nspec:\n  b: x\n" };
const SETTING = { "crdgen.yaml": JSON.stringify({ conversion: WEBHOOK }) };
const WARNING = { code: "version-loses-data", severity: "warning", path: "spec.b" };
const conversion = WEBHOOK;

describe("the loss", () => {
  it("is an error at the field's line in generate and verify, until the setting gives a webhook", async () => {
    const cwd = project(SOURCES);
    const expected = [{ ...WARNING, severity: "error", file: "api/v2/kite.ts", line: 6 }];
    expect((await generate({ cwd })).diagnostics).toMatchObject(expected);
    expect((await verify({ cwd, runs: 1 })).diagnostics).toMatchObject(expected);
    expect((await generate({ cwd, conversion })).diagnostics).toEqual([]);
    expect((await verify({ cwd, runs: 1, conversion })).diagnostics).toEqual([]);
  });

  it("comes from check, also beside an error that is allowed, but not for a CRD that cannot be decoded", async () => {
    const codes = async (crd, allow) =>
      (await check({ cwd: project({ "crd.json": JSON.stringify(crd) }), files: ["crd.json"], allow })).diagnostics.map(
        ({ code }) => code,
      );
    expect(await codes(skewed(A, AB))).toEqual(["version-loses-data"]);
    expect(await codes(skewed(A, AB, { conversion: { strategy: "none" } }), ["bad-conversion"])).toEqual([
      "version-loses-data",
    ]);
    expect(await codes(skewed(A, { ...AB, required: 1 }))).toEqual(["undecodable-crd"]);
  });

  it("comes from validate at the line of the resource's field", async () => {
    const options = { cwd: project({ ...SOURCES, ...RESOURCE }), crds: ["api"], files: ["kite.yaml"] };
    expect((await validate(options)).diagnostics).toMatchObject([{ ...WARNING, file: "kite.yaml", line: 5 }]);
    expect((await validate({ ...options, conversion })).diagnostics).toEqual([]);
  });

  it("is an error of diff where it is new, which accept covers", async () => {
    const options = { cwd: project(SOURCES), old: "api/v1", new: "api" };
    expect((await diff(options)).diagnostics).toMatchObject([{ ...WARNING, severity: "error", line: 6 }]);
    const { config } = await loadConfig(
      project({ "crdgen.yaml": "accept: [{ code: version-loses-data, path: spec.b }]" }),
    );
    expect((await diff({ ...config, ...options })).ok).toBe(true);
    expect((await diff({ ...options, conversion })).ok).toBe(true);
  });
});

it("explain lists every path", async () => {
  const cwd = project({ ...V1, ...version("v2", [..."bcdefgh"]) });
  const losses = async (target, options) => (await explain({ cwd, target, ...options })).kinds[0].dataLosses;
  expect(await losses("Kite")).toHaveLength(8);
  expect(await losses("Kite.spec.a")).toMatchObject([
    { path: "spec.a", effect: "erased", version: "v2", file: "api/v1/kite.ts", line: 5 },
  ]);
  expect(await losses("Kite", { conversion })).toEqual([]);
  expect((await crdgen(cwd, ["explain", "Kite"])).stdout).toMatch(
    /drops spec\.h, which v1 does not store +api\/v2\/kite\.ts:11/,
  );
});

describe("conversion: external", () => {
  const external = { conversion: "external" };
  const files = { "old.json": JSON.stringify(skewed(A, A)), "new.json": JSON.stringify(skewed(A, AB)) };

  it("writes no spec.conversion, and stops no command", async () => {
    const cwd = project({ ...SOURCES, ...RESOURCE, "crdgen.yaml": "conversion: external\nstrict: true" });
    expect((await generate({ cwd, ...external })).crds[0].crd.spec).not.toHaveProperty("conversion");
    for (const args of ["verify --runs 1", "check", "validate --crds config kite.yaml"])
      expect(await crdgen(cwd, args.split(" ")), args).toMatchObject({ status: 0, stderr: "" });
    expect((await explain({ cwd, target: "Kite", ...external })).kinds[0].dataLosses).toEqual([]);
  });

  it("is believed by diff, for CRD files too", async () => {
    const options = { cwd: project(files), old: "old.json", new: "new.json" };
    expect([(await diff(options)).ok, (await diff({ ...options, ...external })).ok]).toEqual([false, true]);
  });

  it("does not cover a kind that opts out of a webhook", async () => {
    const sources = { ...V1, ...version("v2", ["a", "b"], "@conversion { strategy: None }") };
    expect((await generateFrom(sources, external)).diagnostics).toMatchObject([{ ...WARNING, severity: "error" }]);
  });
});

describe("the setting", () => {
  const conversionOf = async (files) => (await generateFrom(files, { conversion })).crds[0].crd.spec.conversion;

  it("is for a kind with several versions and no @conversion", async () => {
    expect(await conversionOf(SOURCES)).toEqual(WEBHOOK);
    expect(await conversionOf(V1)).toBeUndefined();
    expect(await conversionOf({ ...V1, ...version("v2", ["a"], "@skipVersion") })).toBeUndefined();
    expect(await conversionOf({ ...V1, ...version("v2", ["a"], "@conversion { strategy: None }") })).toEqual({
      strategy: "None",
    });
  });

  it.each([
    ["bad-config", 1, "must be external, or a map with a strategy", "conversion: Webhook"],
    ["bad-config", 2, "must be None or Webhook", "conversion:\n  strategy: webhook"],
    [
      "bad-conversion",
      6,
      "must use https",
      "conversion:\n  strategy: Webhook\n  webhook:\n    conversionReviewVersions: [v1]\n    clientConfig:\n      url: http://example.com",
    ],
  ])("gives %s on line %i: %s", async (code, line, cause, text) => {
    const { diagnostics } = await loadConfig(project({ "crdgen.yaml": text }));
    expect(diagnostics).toMatchObject([{ code, line, file: "crdgen.yaml", message: expect.stringContaining(cause) }]);
  });

  it("may leave the address to a later patch, if that is allowed", async () => {
    const { config } = await loadConfig(
      project({ "crdgen.yaml": "conversion: { strategy: Webhook }\nallow: [bad-conversion]" }),
    );
    expect((await generateFrom(SOURCES, config)).crds[0].crd.spec.conversion).toEqual({ strategy: "Webhook" });
  });

  it("is named, and no type is blamed, where a caller of the library gets it wrong", async () => {
    const [{ message, file }] = (await generateFrom(SOURCES, { conversion: { strategy: "Magic" } })).diagnostics;
    expect([message, file]).toEqual([expect.stringContaining('In the setting "conversion"'), undefined]);
  });

  it("of a git revision is the one in that revision's crdgen.yaml", async () => {
    const cwd = project({ ...SOURCES, ...SETTING });
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"];
    for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]])
      execFileSync("git", [...identity, ...args], { cwd, stdio: "pipe" });
    const changes = async () =>
      JSON.parse((await crdgen(cwd, ["diff", "git:HEAD:api", "api", "--format", "json"])).stdout).changes;
    expect(await changes()).toEqual([]);
    write(cwd, { "crdgen.yaml": "" });
    expect((await changes()).map(({ code }) => code)).toEqual(["conversion-changed", "version-loses-data"]);
  });
});
