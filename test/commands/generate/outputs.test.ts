// The rules that every output gets from the table.
import { existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { generate, loadConfig, verify } from "../../../src/index.js";
import { webhookMarker } from "../../support/marked.js";
import { crdgen, project, run, write } from "../../support/project.js";

const kind = (name, tags = "") => `import type { Resource } from "crdgen";
/** @group example.com ${tags} */
export interface ${name} extends Resource { spec: { a?: string } }`;

const OUTPUTS = { jsonSchema: { out: "schemas" }, helm: { out: "chart/templates" }, module: { out: "generated" } };
const LIBRARY = new URL("../../../dist/index.js", import.meta.url).href;
const CRD = "config/crd/bases/example.com_kites.yaml";
const SCHEMA = "schemas/example.com/kite_v1.json";
const TEMPLATE = "chart/templates/example.com_kites.yaml";
const MODULE = "generated/crds.ts";

const kiteProject = (files = {}) => project({ "api/v1/kite.ts": kind("Kite"), ...files });
const codesOf = ({ diagnostics }) => diagnostics.map(({ code, file }) => `${code} ${file}`);
const read = (cwd, file) => readFileSync(join(cwd, file), "utf8");

async function generated(files, options) {
  const settings = { cwd: kiteProject(files), outputs: OUTPUTS, ...options };
  expect(codesOf(await generate(settings))).toEqual([]);
  return settings;
}

describe("generate", () => {
  test("writes each output that is on, and touches nothing the second time", async () => {
    const cwd = kiteProject();
    const first = await generate({ cwd, outputs: OUTPUTS });
    expect(first.files).toEqual([
      { file: CRD, output: "crds", action: "created" },
      { file: SCHEMA, output: "jsonSchema", action: "created" },
      { file: TEMPLATE, output: "helm", action: "created" },
      { file: MODULE, output: "module", action: "created" },
    ]);
    expect(first.crds.map(({ name }) => name)).toEqual(["example.com_kites.yaml"]);
    expect(first.outputFiles.map(({ text }) => text)).toEqual(
      [SCHEMA, TEMPLATE, MODULE].map((file) => read(cwd, file)),
    );
    const inodes = () => first.files.map(({ file }) => statSync(join(cwd, file)).ino);
    const before = inodes();
    expect((await generate({ cwd, outputs: OUTPUTS })).files.every(({ action }) => action === "unchanged")).toBe(true);
    expect(inodes()).toEqual(before);
  });

  test("puts the header file's text into each, as a comment", async () => {
    const { cwd } = await generated({ "licence.txt": "# Ours.\nkind: */ {{ x" }, { headerFile: "licence.txt" });
    expect(read(cwd, TEMPLATE)).toMatch(/^# Ours\.\n# kind: \*\/ \{\{ "\{\{" \}\} x\n# Code generated/);
    expect(read(cwd, MODULE)).toMatch(/^\/\/ Ours\.\n\/\/ kind: \*\/ \{\{ x\n\/\/ Code generated/);
    expect(JSON.parse(read(cwd, SCHEMA)).$comment).toMatch(/^Ours\.\nkind: \*\/ \{\{ x\nCode generated/);
  });

  test.each([SCHEMA, TEMPLATE, MODULE])("writes no file at all if %s is someone else's", async (file) => {
    const cwd = kiteProject({ [file]: "{}" });
    expect(codesOf(await generate({ cwd, outputs: OUTPUTS, prune: true }))).toEqual([`foreign-file ${file}`]);
    expect([read(cwd, file), existsSync(join(cwd, "config"))]).toEqual(["{}", false]);
  });

  test("writes no file if the folder of one output cannot be made", async () => {
    const cwd = kiteProject({ "schemas/example.com": "a file" });
    expect((await generate({ cwd, outputs: OUTPUTS })).outcome).toBe("aborted");
    expect(existsSync(join(cwd, CRD))).toBe(false);
  });

  test("reports what is left of a kind in each output, and prunes only that", async () => {
    const mine = { "schemas/example.com/mine_v1.json": "{}", "chart/templates/service.yaml": "kind: Service" };
    const settings = await generated({ "api/v1/gear.ts": kind("Gear"), ...mine });
    rmSync(join(settings.cwd, "api/v1/gear.ts"));
    const left = [TEMPLATE, CRD, SCHEMA].map((file) => file.replace("kite", "gear"));
    expect(codesOf(await generate(settings))).toEqual(left.map((file) => `leftover-file ${file}`));
    await generate({ ...settings, prune: true });
    expect([...left, ...Object.keys(mine)].filter((file) => existsSync(join(settings.cwd, file)))).toEqual(
      Object.keys(mine),
    );
  });

  test("warns of a version that a template loses", async () => {
    const files = { "api/v1/kite.ts": kind("Kite", "@storageVersion"), "api/v2/kite.ts": kind("Kite") };
    const settings = await generated(files, { outputs: { helm: { ...OUTPUTS.helm, if: ".Values.a" } } });
    expect(codesOf(await generate({ ...settings, paths: ["api/v1"], out: "elsewhere" }))).toEqual([
      `version-dropped ${TEMPLATE}`,
    ]);
  });

  test("lets outputs share a folder, even with the sources", async () => {
    const outputs = { jsonSchema: { out: "api/v1" }, module: { out: "api/v1" } };
    const settings = await generated({}, { out: "api/v1", outputs, prune: true });
    expect((await generate(settings)).files.map(({ action }) => action)).toEqual(Array(3).fill("unchanged"));
  });

  test("does not prune a role beside the CRDs or the templates, until its markers are gone", async () => {
    for (const out of ["config/crd/bases", "chart/templates"]) {
      const marked = { "src/main.ts": '// +kubebuilder:rbac:groups="",resources=pods,verbs=get' };
      const settings = await generated(marked, { outputs: { ...OUTPUTS, rbac: { paths: ["src"], out } }, prune: true });
      const role = { file: `${out}/role.yaml`, output: "rbac" };
      expect((await generate(settings)).files).toContainEqual({ ...role, action: "unchanged" });
      write(settings.cwd, { "src/main.ts": "" });
      expect((await generate(settings)).files).toContainEqual({ ...role, action: "removed" });
    }
  });

  test.each([
    ["rbac", "role.yaml", '// +kubebuilder:rbac:groups="",resources=secrets,verbs=get'],
    ["webhooks", "manifests.yaml", webhookMarker()],
  ])("never leaves the file of outputs.%s in force without its markers", async (output, name, marker) => {
    const file = `config/crd/bases/${name}`;
    const outputs = { [output]: { paths: ["src"], out: "config/crd/bases" } };
    const settings = await generated({ "src/main.ts": marker }, { outputs });
    expect((await generate({ ...settings, outputs: {} })).diagnostics).toMatchObject([
      { severity: "error", code: "leftover-file", message: `${file} is no longer generated by outputs.${output}.` },
    ]);
    write(settings.cwd, { "src/main.ts": "" });
    expect((await generate(settings)).files).toContainEqual({ file, output, action: "removed" });
    write(settings.cwd, { [file]: "kind: Mine" });
    expect([codesOf(await generate(settings)), read(settings.cwd, file)]).toEqual([[], "kind: Mine"]);
  });

  test("writes no CRD if another output has an error, and shows the errors of both", async () => {
    const cwd = kiteProject({ "src/main.ts": "// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=lsit" });
    const options = { cwd, outputs: { rbac: { paths: ["src"], out: "rbac" } } };
    expect(await generate(options)).toMatchObject({ outcome: "aborted", crds: [], files: [] });
    expect(existsSync(join(cwd, CRD))).toBe(false);
    write(cwd, { "api/v1/kite.ts": kind("Kite", "@scoep Cluster") });
    expect((await generate(options)).diagnostics.map(({ file }) => file)).toEqual(["api/v1/kite.ts", "src/main.ts"]);
  });

  test("never reads its own module as a source", async () => {
    const settings = await generated({}, { outputs: { module: { out: "api/v1" } } });
    write(settings.cwd, { "api/v1/crds.ts": `${read(settings.cwd, "api/v1/crds.ts")}\n${kind("Ghost")}` });
    expect((await generate(settings)).crds.map(({ crd }) => crd.spec.names.kind)).toEqual(["Kite"]);
  });

  test("refuses two outputs that would write one file, even through a link", async () => {
    const cwd = kiteProject({ "crds/.keep": "" });
    symlinkSync("crds", join(cwd, "link"));
    const result = await generate({ cwd, out: "crds", outputs: { helm: { out: "link" } } });
    expect(codesOf(result)).toEqual(["output-conflict crds/example.com_kites.yaml"]);
  });

  test.for(["chart", "chart/crds"])("refuses to put templates in %s, where Helm does not render them", async (out) => {
    const cwd = kiteProject({ "chart/Chart.yaml": "name: a" });
    const result = await generate({ cwd, outputs: { helm: { out } } });
    expect(result.diagnostics).toMatchObject([
      { code: "bad-config", message: expect.stringContaining("does not render") },
    ]);
    expect((await generate({ cwd, outputs: { helm: { out: "chart/templates/crds" } } })).ok).toBe(true);
  });

  test("loads the code of an output only if it is on", async () => {
    const loaded = async (outputs) => {
      const cwd = kiteProject();
      const script = `(await import(${JSON.stringify(LIBRARY)})).generate(${JSON.stringify({ outputs })})`;
      await run(process.execPath, ["--input-type=module", "-e", script], { cwd, env: { NODE_V8_COVERAGE: "loaded" } });
      const urls = JSON.parse(read(cwd, join("loaded", readdirSync(join(cwd, "loaded"))[0]))).result.map(
        ({ url }) => url,
      );
      return urls.flatMap((url) => /emit\/outputs\/(.*)\.js$/.exec(url)?.[1] ?? []).sort();
    };
    expect(await loaded({})).toEqual(["check-settings", "crds", "table"]);
    expect(await loaded({ helm: OUTPUTS.helm })).toEqual(["check-settings", "crds", "helm", "table"]);
  });

  test("prints only the CRDs with --stdout, and writes nothing", async () => {
    const cwd = kiteProject({ "crdgen.yaml": JSON.stringify({ outputs: OUTPUTS }) });
    const { stdout } = await crdgen(cwd, ["generate", "--stdout"]);
    expect(stdout).toBe((await generate({ cwd, write: false })).crds[0].text);
    expect(existsSync(join(cwd, "schemas"))).toBe(false);
  });
});

describe("verify", () => {
  test("counts the other files, in runs that have another working folder too", async () => {
    const { cwd } = await generated({ "crdgen.yaml": JSON.stringify({ outputs: OUTPUTS }) });
    const { status, stdout } = await crdgen(cwd, ["verify", "--runs", "2", "--verbose"]);
    expect([status, ...stdout.split("\n").slice(0, 2)]).toEqual([
      0,
      "1 CRD and 3 other files up to date, with the same bytes in 2 runs from seed 1.",
      expect.stringMatching(/^1 of them had another process, working folder/),
    ]);
  });

  test("finds a changed, a missing and a leftover file in any output", async () => {
    const settings = await generated();
    const { cwd } = settings;
    const old = "schemas/example.com/kite_v0.json";
    write(cwd, { [old]: read(cwd, SCHEMA), [MODULE]: `${read(cwd, MODULE)}export {};\n` });
    write(cwd, { [SCHEMA]: read(cwd, SCHEMA).replaceAll("\n", "\r\n") });
    rmSync(join(cwd, TEMPLATE));
    const result = await verify({ ...settings, runs: 1 });
    expect(result.outcome).toBe("failed");
    expect(codesOf(result)).toEqual([
      `missing-file ${TEMPLATE}`,
      `changed-file ${MODULE}`,
      `leftover-file ${old}`,
      `line-endings ${SCHEMA}`,
    ]);
    expect(result.diagnostics[1].detail).toContain("export {};");
    expect(result.diagnostics[3].fix).toContain('"*.json text eol=lf"');
  });

  test("still compares the other outputs when a caller's generator gives the CRDs", async () => {
    const settings = await generated();
    rmSync(join(settings.cwd, SCHEMA));
    const generator = () => ({
      files: [{ name: "example.com_kites.yaml", text: read(settings.cwd, CRD) }],
      diagnostics: [],
    });
    expect(codesOf(await verify({ ...settings, runs: 2, generator }))).toEqual([`missing-file ${SCHEMA}`]);
  });
});

describe("a mistake in the settings", () => {
  const service = (fields) =>
    `helm:\n    out: a\n    conversion:\n      strategy: Webhook\n      webhook:\n        conversionReviewVersions: [v1]\n        clientConfig:\n          service: { namespace: a, ${fields} }`;

  test.each([
    ["jsonschema: { out: a }", 2, "Did you mean jsonSchema?"],
    ["jsonSchema:", 2, "outputs.jsonSchema must be a map of settings, such as { out: schemas }."],
    ["helm: { keep: true }", 2, "outputs.helm has no out."],
    ["helm: { out: a, keep: yes }", 2, "outputs.helm.keep must be true, false or a condition"],
    ['helm: { out: a, if: "{{ .Values.a }}" }', 2, "without {{ }}"],
    [service('name: "{{ .Release.Name }"'), 9, "has a {{ that is not closed"],
    [service('name: "{{ .Release.Name | quote }}"'), 9, "quotes its value"],
    [service("name: {{ .Release.Name }}"), 9, "must be the name of a service, or a template in quotes."],
    [service("name: b, port: web"), 9, "must be a port from 1 to 65535, or a template"],
    [service("name: b, path: convert"), 9, "path cannot be"],
    ["helm: { out: a, conversion: { strategy: webhook } }", 2, 'strategy cannot be "webhook"'],
  ])("is reported at its line: %j", async (yaml, line, message) => {
    const { diagnostics } = await loadConfig(project({ "crdgen.yaml": `outputs:\n  ${yaml}\n` }));
    expect(diagnostics).toMatchObject([{ file: "crdgen.yaml", line, message: expect.stringContaining(message) }]);
  });

  test.each([
    [{ hlem: { out: "a" } }, 'There is no output "hlem".'],
    [{ helm: {} }, "outputs.helm has no out."],
    [
      { helm: { out: "a", conversion: { strategy: "Webhook" } } },
      "conversionReviewVersions must have one of v1, v1beta1.",
    ],
  ])("is refused in a library call too: %j", async (outputs, message) => {
    const options = { cwd: kiteProject(), outputs };
    for (const { outcome, diagnostics } of [await generate(options), await verify({ ...options, runs: 1 })])
      expect([outcome, diagnostics.map((each) => each.message)]).toEqual([
        "aborted",
        expect.arrayContaining([message]),
      ]);
  });
});
