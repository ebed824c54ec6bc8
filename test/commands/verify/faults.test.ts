import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { schedule } from "../../../src/commands/verify/schedule.js";
import { generate, verify } from "../../../src/index.js";
import { withFault } from "../../support/faulty-generator.js";
import { crdgen, project, ROOT, write } from "../../support/project.js";

const FILE = "config/crd/bases/example.com_widgets.yaml";

const version = (tags, poolTags, modes) => `import type { Resource } from "crdgen";
import type { Pool, Secret } from "../shared.js";
type Mode = ${modes};
/** @group example.com ${tags} */
export interface Widget extends Resource {
  spec: { mode: Mode; topology: string; type: string; secret: Secret;
    ${poolTags}
    pool: Pool };
}`;

const API = {
  "api/shared.ts":
    "export interface Pool { name: string }\n/** @mapType atomic */\nexport interface Secret { name: string }",
  "api/v1/widget.ts": version("@storageVersion @categories fleet", "", '"Fast" | "Safe"'),
  "api/v2/widget.ts": version("@unserved", "/** @mapType atomic */", '"Safe" | "Fast"'),
};
const allow = ["version-divergence"];

/** The path of a module whose generator has this fault. */
function faulty(fault) {
  const support = JSON.stringify(join(ROOT, "test/support/faulty-generator.js"));
  const module = `import { withFault } from ${support}; export default withFault("${fault}");`;
  return join(project({ "generator.mjs": module }), "generator.mjs");
}

async function generated() {
  const cwd = project(API);
  expect((await generate({ cwd, allow })).diagnostics).toEqual([]);
  return cwd;
}

describe("a planted fault", () => {
  test.each([
    ["lastVersionWins", "order", "spec.names.categories"],
    ["markerLeaks", "order", "spec.pool"],
    ["checkerOrder", "order", "spec.mode"],
    ["localeSort", "locale", "spec"],
  ])("%s is blamed on the %s at %s, and its seed replays it", async (fault, cause, path) => {
    const options = { cwd: await generated(), allow, generator: faulty(fault) };
    const { outcome, flakes, diagnostics, evidence } = await verify({ ...options, runs: 8 });
    expect([outcome, evidence]).toEqual(["failed", undefined]);
    const flake = flakes.find((each) => each.cause === cause);
    expect(flake).toMatchObject({ file: FILE, path });
    expect(diagnostics).toContainEqual(
      expect.objectContaining({
        code: "flaky-file",
        path,
        message: expect.stringContaining(`It depends on the ${cause}`),
        fix: expect.stringContaining(`--runs 1 --seed ${flake.seed}`),
      }),
    );
    expect((await verify({ ...options, runs: 1, seed: flake.seed })).diagnostics).toContainEqual(
      expect.objectContaining({ severity: "error", path }),
    );
  });

  test("that is the same on every run, and is committed, is caught by generating each version alone", async () => {
    const cwd = project(API);
    const generator = withFault("firstCopyOnly");
    write(cwd, { [FILE]: (await generator({ cwd, allow })).files[0].text });
    const { flakes, diagnostics } = await verify({ cwd, allow, generator });
    expect(flakes).toEqual([{ file: FILE, cause: "siblings", path: "spec.secret", seed: 1 }]);
    expect(diagnostics[0].detail).toBe('v2 spec.secret (x-kubernetes-map-type)\n- "atomic"');
  });

  test("that is the same on every run and in every version, and is committed, is caught by tsc", async () => {
    const cwd = project(API);
    const generator = withFault("lostLiteral");
    write(cwd, { [FILE]: (await generator({ cwd, allow })).files[0].text });
    const mismatch = (version) => ({
      code: "schema-mismatch",
      file: `api/${version}/widget.ts`,
      line: 6,
      path: "spec.mode",
    });
    expect(await verify({ cwd, allow, generator, runs: 2 })).toMatchObject({
      outcome: "failed",
      flakes: [],
      diagnostics: [mismatch("v1"), mismatch("v2")],
    });
    expect(await verify({ cwd, allow: [...allow, "schema-mismatch"], generator, runs: 1 })).toMatchObject({
      ok: true,
      evidence: { secondOpinion: { mismatches: 2 } },
    });
  });

  test.each([
    ["localTime", "time-zone"],
    ["relativePath", "working-folder"],
    ["halfResolvedPath", "link"],
    ["counter", "chance"],
  ])("%s is blamed on %s", async (fault, cause) => {
    const { flakes } = await verify({ cwd: project(API), allow, generator: faulty(fault), runs: 3 });
    expect(flakes).toMatchObject([{ cause }]);
  });

  test("is all that fails: without one, the same generator passes", async () => {
    expect(await verify({ cwd: await generated(), allow, generator: faulty("none"), runs: 8 })).toMatchObject({
      ok: true,
      evidence: { movedRuns: 4, versionsAlone: ["v1", "v2"] },
    });
  });
});

test("a process that dies is no answer, and its output is shown", async () => {
  expect(await verify({ cwd: await generated(), allow, generator: faulty("crash") })).toMatchObject({
    outcome: "aborted",
    diagnostics: [{ code: "run-failed", detail: expect.stringContaining("planted crash") }],
  });
});

test("a generator that cannot be loaded is refused", async () => {
  expect((await verify({ cwd: project(API), generator: "nowhere.js" })).diagnostics).toMatchObject([{ code: "usage" }]);
});

test("a pass says what it proves, and shows no progress in a pipe", async () => {
  const result = await crdgen(await generated(), [
    "verify",
    "--runs",
    "20",
    "--verbose",
    "--strict",
    "--allow",
    ...allow,
  ]);
  expect(result).toEqual({
    status: 0,
    stderr: "",
    stdout: `1 CRD up to date, with the same bytes in 20 runs from seed 1.
10 of them had another process, working folder, locale, time zone and hash seed, and read through a link.
Each version is the same when it is generated alone: v1, v2.
That rules out a flake rate of 14% or more, with 95% confidence.
tsc agrees on 16 fields.
`,
  });
});

test.each([1, 2, 3, 16])("on %i cores each seed runs once, and in the same environment", (cores) => {
  const seeds = Array.from({ length: 150 }, (_, index) => index + 1);
  const { inProcess, inWorkers } = schedule(seeds, cores);
  const locales = [{ seeds: inProcess }, ...inWorkers]
    .flatMap((batch) => batch.seeds.map((seed) => [seed, batch.environment?.locale]))
    .sort(([a], [b]) => a - b);
  const expected = (seed) => (seed % 2 === 1 ? undefined : seed <= 100 ? "lt_LT.UTF-8" : "tr_TR.UTF-8");
  expect(locales).toEqual(seeds.map((seed) => [seed, expected(seed)]));
  expect(inWorkers.length + 1).toBeGreaterThanOrEqual(cores);
});
