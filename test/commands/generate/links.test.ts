import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { generate, loadConfig, verify } from "../../../src/index.js";
import { crdgen, project } from "../../support/project.js";

const KITE = `import type { Resource } from "crdgen";
export interface Kite extends Resource<"example.com/v1", "Kite"> { spec: { a: string } }`;

const outputs = { module: { out: "src/generated" } };
const MODULE = "src/generated/crds.ts";

function link(folder, path, target) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  symlinkSync(join(folder, target), join(folder, path));
}

/** Moves an entry, and leaves a link to it in its place. */
function moveBehindLink(folder, path, target) {
  mkdirSync(dirname(join(folder, target)), { recursive: true });
  renameSync(join(folder, path), join(folder, target));
  link(folder, path, target);
}

async function importsOf(options) {
  const { diagnostics, outputFiles } = await generate({ outputs, ...options, write: false });
  expect(diagnostics).toEqual([]);
  return outputFiles[0].text.match(/(?<=import\(").*(?=;)/g).map((each) => each.replace('").', " "));
}

describe("a link changes no byte", () => {
  test.for([
    ["the project", "app", "deep/down/app"],
    ["the sources, outside the project", "app/api", "deep/down/types"],
    ["the sources, inside the project", "app/api", "app/packages/types"],
    ["a version", "app/api/v1", "deep/v1"],
    ["a source", "app/api/v1/kite.ts", "deep/v1/other-name.ts"],
    ["the module's folder", "app/src/generated", "deep/down/generated"],
    ["a folder above the module", "app/src", "deep/down/src"],
  ])("in the place of %s", async ([, path, target]) => {
    const folder = project({ "app/api/v1/kite.ts": KITE });
    const options = { cwd: join(folder, "app"), outputs };
    await generate(options);
    expect(readFileSync(join(folder, "app", MODULE), "utf8")).toContain('import("../../api/v1/kite.js").Kite');
    moveBehindLink(folder, path, target);
    const { diagnostics, evidence } = await verify({ ...options, runs: 2 });
    expect([diagnostics, evidence?.varied]).toEqual([[], expect.arrayContaining(["link"])]);
  });

  test("on the way to the sources alone, or to the module alone", async () => {
    const folder = project({ "deep/app/api/v1/kite.ts": KITE });
    link(folder, "link", "deep/app");
    const cwd = join(folder, "deep/app");
    const expected = ["../../api/v1/kite.js Kite"];
    expect(await importsOf({ cwd, paths: [join(folder, "link/api")] })).toEqual(expected);
    expect(await importsOf({ cwd, outputs: { module: { out: join(folder, "link/src/generated") } } })).toEqual(
      expected,
    );
  });

  test("beside the name that needs none", async () => {
    const cwd = project({ "api/v1/kite.ts": KITE });
    link(cwd, "alias", "api");
    link(cwd, "api/latest", "api/v1");
    for (const paths of [["api"], ["alias", "api"], ["api", "alias"], ["."]])
      expect(await importsOf({ cwd, paths })).toEqual(["../../api/v1/kite.js Kite"]);
  });

  test("on the way to settings whose paths leave their folder", async () => {
    const folder = project({
      "deep/api/v1/kite.ts": KITE,
      "deep/app/crdgen.yaml": JSON.stringify({ paths: ["../api"], outputs }),
    });
    link(folder, "link", "deep/app");
    expect(await crdgen(join(folder, "deep/app"), ["generate"])).toMatchObject({ status: 0 });
    expect(await crdgen(folder, ["verify", "--config", "link/crdgen.yaml"])).toMatchObject({ status: 0 });
    expect((await loadConfig(join(folder, "link"), "../app/crdgen.yaml")).config.paths).toEqual(["../api"]);
  });

  test("when an input exports a kind from outside the project", async () => {
    const folder = project({ "lib/kite.ts": KITE, "app/api/index.ts": 'export * from "../../lib/kite.js";' });
    const options = { cwd: join(folder, "app"), outputs };
    expect(await importsOf(options)).toEqual(["../../../lib/kite.js Kite"]);
    await generate(options);
    expect((await verify({ ...options, runs: 2 })).diagnostics).toEqual([]);
  });

  test("in node_modules, as pnpm makes it", async () => {
    const cwd = project({ "node_modules/kites/api/kite.d.ts": KITE });
    moveBehindLink(cwd, "node_modules/kites", "node_modules/.pnpm/kites@1.0.0/node_modules/kites");
    const imports = await importsOf({ cwd, paths: ["node_modules/kites/api"] });
    expect(imports).toEqual(["../../node_modules/kites/api/kite.js Kite"]);
  });
});

test("verify removes its link, and claims none where it cannot make one", async () => {
  const [cwd, temporary] = [project({ "api/v1/kite.ts": KITE }), project()];
  await generate({ cwd });
  const summary = async (TMPDIR) =>
    (await crdgen(cwd, ["verify", "--runs", "2", "--verbose"], { env: { TMPDIR } })).stdout;
  expect(await summary(temporary)).toContain("hash seed, and read through a link.\n");
  expect(readdirSync(temporary)).toEqual([]);
  expect(await summary(join(temporary, "missing"))).toContain("hash seed.\n");
});
