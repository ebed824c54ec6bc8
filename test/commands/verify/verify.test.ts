import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { seededOrder } from "../../../src/commands/verify/generator.js";
import { parseApi } from "../../../src/compiler/parse/index.js";
import { ParseMemory } from "../../../src/compiler/parse/memory.js";
import { openHost } from "../../../src/host/open-host.js";
import { verify } from "../../../src/index.js";
import { Compiler } from "../../../src/project/compiler.js";
import { project, ROOT, write } from "../../support/project.js";

const FILE = "crds/compute.example.com_instances.yaml";

function copy() {
  const cwd = project();
  cpSync(join(ROOT, "testdata/versions"), cwd, { recursive: true });
  rmSync(join(cwd, FILE.replace(".yaml", ".guard.yaml")));
  const text = readFileSync(join(cwd, FILE), "utf8");
  return {
    cwd,
    text,
    check: (options) => verify({ cwd, out: "crds", runs: 1, guard: false, allow: ["version-divergence"], ...options }),
  };
}

test("a changed file is shown by field path, with the command that fixes it, and is left as it is", async () => {
  const { cwd, text, check } = copy();
  const edited = text.replace("- apiGroup\n", "- kind\n");
  write(cwd, { [FILE]: edited });
  const { outcome, files, diagnostics } = await check({ paths: ["api", "api/v1beta1"] });
  expect([outcome, files]).toEqual(["failed", [{ file: FILE, state: "changed", output: "crds" }]]);
  expect(diagnostics).toMatchObject([
    {
      code: "changed-file",
      path: "spec.pool",
      detail: 'v1beta1 spec.pool (required)\n- ["kind", "name"]\n+ ["apiGroup", "name"]',
      fix: "Run: crdgen generate api api/v1beta1 -o crds --allow version-divergence",
    },
  ]);
  expect(readFileSync(join(cwd, FILE), "utf8")).toBe(edited);
});

test.each([
  ["line endings", (text) => text.replaceAll("\n", "\r\n"), "line-endings", "only in its line endings"],
  ["a comment", (text) => `${text}# mine\n`, "changed-file", "-# mine"],
  ["a merge conflict", (text) => text.replace("spec:", "<<<<<<< HEAD\nspec:"), "changed-file", "-<<<<<<< HEAD"],
])("a difference in %s is named", async (_name, edit, code, mention) => {
  const { cwd, text, check } = copy();
  write(cwd, { [FILE]: edit(text) });
  const { diagnostics } = await check();
  expect(diagnostics).toMatchObject([{ severity: "error", code }]);
  expect(`${diagnostics[0].message} ${diagnostics[0].detail}`).toContain(mention);
});

test("a missing file and a leftover are told apart", async () => {
  const { cwd, text, check } = copy();
  rmSync(join(cwd, FILE));
  write(cwd, { "crds/compute.example.com_olds.yaml": text.replace("name: instances.", "name: olds.") });
  const { diagnostics, files } = await check();
  expect(files.map(({ state }) => state)).toEqual(["missing", "leftover"]);
  expect(diagnostics.map(({ code, fix }) => [code, fix.endsWith("--prune")])).toEqual([
    ["missing-file", false],
    ["leftover-file", true],
  ]);
});

test("the fix stays one command, whatever the folder is called", async () => {
  const { diagnostics } = await copy().check({ out: "my crds; rm x" });
  expect(diagnostics[0].fix).toContain("-o 'my crds; rm x'");
});

test("a generator that depends on the order is flaky, and the seed replays the odd run", async () => {
  const generator = async (request) => {
    const isOdd = request.order(["a", "b", "c"])[0] === "a";
    const output = await new Compiler().compile(openHost(request), request);
    return {
      ...output,
      files: output.files.map(({ name, text }) => ({ name, text: isOdd ? text.replace("- fleet", "- odd") : text })),
    };
  };
  const { check } = copy();
  const { diagnostics, files } = await check({ generator, runs: 12 });
  expect(files).toEqual([{ file: FILE, state: "flaky", output: "crds" }]);
  expect(diagnostics).toMatchObject([{ code: "flaky-file", path: "spec.names.categories" }]);
  const seed = Number(/--seed (\d+)/.exec(diagnostics[0].fix)[1]);
  expect((await check({ generator, seed })).diagnostics).toMatchObject([
    { code: "changed-file", path: "spec.names.categories" },
  ]);
});

test("a file that only some runs give is flaky", async () => {
  const generator = async (request) => ({
    ...(await new Compiler().compile(openHost(request), request)),
    ...(request.seed === 1 && { files: [] }),
  });
  expect((await copy().check({ generator, runs: 3 })).files).toEqual([{ file: FILE, state: "flaky", output: "crds" }]);
});

test("each seed really changes the order in which versions are resolved", async () => {
  const orderFor = async (seed) =>
    (
      await parseApi(openHost({ cwd: join(ROOT, "testdata/versions") }), ["api"], seededOrder(seed), new ParseMemory())
    ).kinds
      .map(({ version }) => version.value)
      .join();
  const orders = await Promise.all(Array.from({ length: 30 }, (_, seed) => orderFor(seed)));
  expect(new Set(orders).size).toBe(6);
  expect(await orderFor(7)).toBe(orders[7]);
});

test("every run reads the overlay, in a worker with another working folder too", async () => {
  const { cwd, check } = copy();
  const path = "api/shared/references.ts";
  const overlay = { [path]: readFileSync(join(cwd, path), "utf8") };
  write(cwd, { [path]: "export interface {" });
  expect(await check({ overlay, runs: 2 })).toMatchObject({ ok: true, evidence: { movedRuns: 1 } });
});

test("the library's workers write no code cache", async () => {
  const cache = project();
  vi.stubEnv("XDG_CACHE_HOME", cache);
  onTestFinished(() => vi.unstubAllEnvs());
  // The generator ends its worker in good order, which is when a cache would be written.
  const support = JSON.stringify(join(ROOT, "test/support/faulty-generator.js"));
  const module = `import { withFault } from ${support};
    export default async (request) => {
      const output = await withFault("none")(request);
      return request.seed === 2 ? process.exit(0) : output;
    };`;
  const generator = join(project({ "generator.mjs": module }), "generator.mjs");
  expect((await copy().check({ generator, runs: 2 })).diagnostics).toMatchObject([{ code: "run-failed" }]);
  expect(readdirSync(cache)).toEqual([]);
});

test("an error in the types is no answer, not a no", async () => {
  const { cwd, check } = copy();
  write(cwd, { "api/shared/references.ts": "export interface PoolReference { a: bigint }" });
  expect((await check()).outcome).toBe("aborted");
});
