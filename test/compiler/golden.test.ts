import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generate, verify } from "../../src/index.js";
import { ROOT, run } from "../support/project.js";

const TESTDATA = join(ROOT, "testdata");

// A change to one of these files is a change to users' CRDs, and needs its step in CHANGELOG.md.
test.each(readdirSync(TESTDATA))("testdata/%s generates its committed CRDs", async (name) => {
  const result = await verify({ cwd: join(TESTDATA, name), out: "crds", runs: 2, allow: ["version-divergence"] });
  expect(result.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(result.files.map(({ state }) => state)).toContain("current");
});

test("both spellings give the same bytes", async () => {
  const [{ name, text }] = (await generate({ cwd: join(TESTDATA, "kubebuilder"), write: false })).crds;
  expect(text).toBe(readFileSync(join(TESTDATA, "markers/crds", name), "utf8"));
});

test("the reference pages match the tables", async () => {
  expect(await run(process.execPath, ["scripts/reference.js", "--check"], { cwd: ROOT })).toMatchObject({
    status: 0,
    stderr: "",
  });
});
