// The manual's idiom, `{ ...config }`, with every function of the library.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as library from "../../src/index.js";
import { crdOf } from "../support/kubeconfig.js";
import { project, widget } from "../support/project.js";

const { check, generate, importCrds, loadConfig } = library;
const SOURCE = widget("interface Spec { a?: string }")["api/v1/widget.ts"];
const GENERATED = "example.com_widgets.yaml";
const SETTINGS = "paths: [types]\nout: crds\nruns: 1\nstrict: true\nmaxDescriptionLength: 80\nallow: [unknown-marker]";

/** A project whose CRDs have been generated. Gives its settings, with `cwd`. */
async function generated(settings = SETTINGS, sources = "types") {
  const cwd = project({
    "crdgen.yaml": settings,
    [`${sources}/v1/widget.ts`]: SOURCE,
    "vendor/anvil.json": JSON.stringify(crdOf("Anvil")),
    "sample.yaml": "{ apiVersion: example.com/v1, kind: Widget, metadata: { name: a }, spec: {} }",
  });
  const config = { ...(await loadConfig(cwd)).config, cwd };
  expect((await generate(config)).ok).toBe(true);
  return config;
}

const importedInto = (folder) => ({
  ok: true,
  files: expect.arrayContaining([
    { file: expect.stringMatching(`^${folder}/apply.example.com/v1/`), action: "created" },
  ]),
});

/** For each function, its further options and what it must give. */
const CALLS = {
  apiReference: [{}, { ok: true, markdown: expect.stringContaining("Widget") }],
  // The CRDs are read before the kubeconfig, so this error shows that they were found.
  apply: [{ kubeconfig: "none" }, { diagnostics: [{ code: "bad-kubeconfig" }] }],
  check: [{}, { ok: true, crds: [{ file: `crds/${GENERATED}` }] }],
  diff: [
    { old: "crds", new: "types" },
    { ok: true, changes: [] },
  ],
  explain: [{ target: "Widget" }, { ok: true, kinds: [{ kind: "Widget" }] }],
  flake: [
    { command: [process.execPath, "-e", "fs.writeFileSync(process.argv[1] + '/a', '')", "{out}"] },
    { ok: true, runs: 2 },
  ],
  generate: [{}, { ok: true, files: [{ file: `crds/${GENERATED}`, action: "unchanged" }] }],
  importCrds: [{ files: ["vendor"] }, importedInto("types")],
  init: [{}, { ok: true, files: expect.arrayContaining([{ file: "crdgen.yaml", action: "kept" }]) }],
  lint: [{}, { ok: true, crds: ["widgets.example.com"] }],
  migrate: [{ names: ["widgets.example.com"], kubeconfig: "none" }, { diagnostics: [{ code: "bad-kubeconfig" }] }],
  validate: [
    { crds: ["crds"], files: ["sample.yaml"] },
    { ok: true, resources: [{ state: "accepted" }] },
  ],
  verify: [{}, { ok: true, runs: 1, files: [{ file: `crds/${GENERATED}`, state: "current" }] }],
};

test.each(Object.keys(library).filter((name) => name !== "loadConfig"))("%s takes the settings", async (name) => {
  const config = await generated();
  const [options, expected] = CALLS[name];
  expect(await library[name]({ ...config, ...options })).toMatchObject(expected);
  expect(readdirSync(join(config.cwd, "crds"))).toEqual([GENERATED]);
});

describe("check", () => {
  const filesOf = ({ crds }) => crds.map(({ file }) => file);

  test.each(["", "paths: [api]", "paths: [api/v1/widget.ts]"])("with %j reads the default folder", async (settings) => {
    expect(filesOf(await check(await generated(settings, "api")))).toEqual([`config/crd/bases/${GENERATED}`]);
  });

  test("reads the files that are given after the settings", async () => {
    expect(filesOf(await check({ ...(await generated()), files: ["vendor"] }))).toEqual(["vendor/anvil.json"]);
  });
});

describe("importCrds", () => {
  test.each([
    [{ files: ["vendor"] }, "types"],
    [{ files: ["vendor"], into: "mine" }, "mine"],
    [{ files: ["vendor"], paths: ["types/v1/widget.ts", "more"] }, "more"],
  ])("with %j after the settings writes into %s", async (options, folder) => {
    const config = await generated();
    expect(await importCrds({ ...config, ...options })).toMatchObject(importedInto(folder));
    expect(readdirSync(join(config.cwd, "crds"))).toEqual([GENERATED]);
  });

  test("writes into api where no setting names the sources", async () => {
    const config = await generated("out: crds", "api");
    expect(await importCrds({ ...config, files: ["vendor"] })).toMatchObject(importedInto("api"));
  });

  test("writes nothing when no CRDs are named", async () => {
    const config = await generated();
    expect((await importCrds(config)).diagnostics).toMatchObject([{ code: "usage" }]);
    expect(existsSync(join(config.cwd, "types/example.com"))).toBe(false);
  });
});
