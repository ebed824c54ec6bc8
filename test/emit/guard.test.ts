// Which kinds get a guard, and what becomes of its file. test/cluster/guard.test.ts shows what it refuses.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { guardObjects } from "../../src/emit/guard/guard.js";
import { check, generate, loadConfig, verify } from "../../src/index.js";
import { GUARD_FILE, GUARDED_CRD, guardedFiles, WEBHOOK } from "../support/guarded-project.js";
import { project, widget, write } from "../support/project.js";
import { crdOf } from "../support/twin/kind.js";

const settingsIn = async (cwd) => ({ ...(await loadConfig(cwd)).config, cwd });

async function generated(files) {
  const cwd = project(files);
  const result = await generate(await settingsIn(cwd));
  expect(result.diagnostics).toEqual([]);
  return { ...result, cwd };
}

test.each([
  [{ conversion: WEBHOOK }, [GUARD_FILE, GUARDED_CRD]],
  [{ conversion: WEBHOOK, guard: false }, [GUARDED_CRD]],
  [{ conversion: "external" }, [GUARDED_CRD]],
  [{ conversion: "external", guard: true }, [GUARD_FILE, GUARDED_CRD]],
  [{ allow: ["version-loses-data"], guard: true }, [GUARDED_CRD]],
])("%j writes %j", async (settings, names) => {
  const { cwd } = await generated(guardedFiles(settings));
  expect(readdirSync(join(cwd, "crds")).sort()).toEqual(names);
});

test("a kind with one version gets none", async () => {
  const files = { ...widget("interface Spec { a?: string }"), "crdgen.yaml": JSON.stringify({ conversion: WEBHOOK }) };
  expect((await generated(files)).guards).toEqual([]);
});

test("verify misses the file, check passes over it, and it goes when it is turned off", async () => {
  const { cwd } = await generated(guardedFiles());
  expect(await check(await settingsIn(cwd))).toMatchObject({ ok: true, crds: [{ file: `crds/${GUARDED_CRD}` }] });
  rmSync(join(cwd, "crds", GUARD_FILE));
  const { diagnostics } = await verify({ ...(await settingsIn(cwd)), runs: 2 });
  expect(diagnostics).toMatchObject([{ code: "missing-file", file: `crds/${GUARD_FILE}` }]);

  await generate(await settingsIn(cwd));
  write(cwd, guardedFiles({ conversion: WEBHOOK, guard: false }));
  expect((await generate(await settingsIn(cwd))).files).toContainEqual({
    file: `crds/${GUARD_FILE}`,
    action: "removed",
    output: "crds",
  });
});

test("a chart has it, under the chart's condition", async () => {
  const outputs = { helm: { out: "chart/templates", if: ".Values.crds" } };
  const { guards, outputFiles } = await generated(guardedFiles({ conversion: WEBHOOK, outputs }));
  const { text } = outputFiles.find(({ file }) => file === `chart/templates/${GUARD_FILE}`);
  const body = /^\{\{- if \.Values\.crds \}\}\n([^]*)\{\{- end \}\}\n$/m.exec(text)[1];
  const namesIn = (yaml) => parseAllDocuments(yaml).map((each) => each.getIn(["metadata", "name"]));
  expect(namesIn(body)).toEqual(namesIn(guards[0].text));
});

test("the longest name of a CRD gives valid names that differ", () => {
  const crd = crdOf([...Array(4).fill("a".repeat(60)), "com"].join("."), "v1");
  const names = new Set(guardObjects(crd).map(({ metadata }) => metadata.name));
  expect([crd.metadata.name.length, ...[...names].map(({ length }) => length)]).toEqual([253, 253, 253, 253]);
});
