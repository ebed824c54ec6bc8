import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OPTIONAL_OUTPUTS } from "../../../src/emit/outputs/table.js";
import { generate, init, loadConfig } from "../../../src/index.js";
import { CLI, crdgen, project, ROOT, run } from "../../support/project.js";

test("the starter generates without a warning, and its Makefile's targets work", async () => {
  const cwd = project();
  expect((await crdgen(cwd, ["init"])).status).toBe(0);
  const make = (target) => run("make", [target, `CRDGEN=node ${CLI}`], { cwd });
  expect((await make("verify-crds")).status).not.toBe(0);
  expect(await make("generate")).toMatchObject({ status: 0, stderr: "" });
  expect((await make("verify-crds")).status).toBe(0);
  expect(readdirSync(join(cwd, "config/crd/bases"))).toEqual(["example.com_apps.yaml"]);
});

test("the starter in zod takes its sample, fills in its defaults, and has no warning", async () => {
  const cwd = project();
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  await crdgen(cwd, ["init", "--zod"]);
  expect(await crdgen(cwd, ["generate", "--strict"])).toMatchObject({ status: 0, stderr: "" });
  expect(await crdgen(cwd, ["verify", "--strict", "--runs", "2"])).toMatchObject({ status: 0, stderr: "" });
  const { stdout } = await crdgen(cwd, ["validate", "--crds", "api", "--print", "config/samples"]);
  expect(stdout).toContain("logLevel: Info");
});

test("it overwrites nothing, and a second run changes nothing", async () => {
  const mine = { Makefile: "all:\n", "crdgen.yaml": "runs: 9\n" };
  const cwd = project(mine);
  expect((await init({ cwd })).files.slice(2)).toEqual([
    { file: "crdgen.yaml", action: "kept" },
    { file: "crdgen.mk", action: "created" },
  ]);
  for (const [file, text] of Object.entries(mine)) expect(readFileSync(join(cwd, file), "utf8")).toBe(text);
  expect((await init({ cwd })).files.map(({ action }) => action)).toEqual(["kept", "kept", "kept", "kept"]);
});

test("a kind may have the name of one of crdgen's types, but not one that is no name", async () => {
  const cwd = project();
  expect((await init({ cwd, kind: "../Evil" })).diagnostics).toMatchObject([{ code: "bad-name" }]);
  await init({ cwd, kind: "Condition", group: "a.example.com" });
  expect((await generate({ cwd })).crds[0].crd.metadata.name).toBe("conditions.a.example.com");
});

test.each([{}, { "src/main.ts": "" }])(
  "every output is offered as a comment, and works once uncommented (%#)",
  async (files) => {
    const cwd = project(files);
    await init({ cwd });
    expect((await loadConfig(cwd)).config.outputs).toBeUndefined();
    const file = join(cwd, "crdgen.yaml");
    writeFileSync(file, readFileSync(file, "utf8").replace(/^# (?=outputs:| {2})/gm, ""));
    const { config } = await loadConfig(cwd);
    expect(Object.keys(config.outputs)).toEqual(OPTIONAL_OUTPUTS.map(([name]) => name));
    expect(await generate({ ...config, cwd })).toMatchObject({ ok: true, diagnostics: [] });
  },
);
