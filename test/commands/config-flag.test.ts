// `--config FILE`, as a repository with several operators uses it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, generate, loadConfig } from "../../src/index.js";
import { commit } from "../support/git.js";
import { crdgen, project, widget, write } from "../support/project.js";

const SOURCE = widget("interface Spec { a?: string }")["api/v1/widget.ts"];
const FILE = "teams/a/crdgen.yaml";
const CRD = "teams/a/config/crd/bases/example.com_widgets.yaml";

function monorepo(settings = "headerFile: ../../licence.txt\nruns: 2\noutputs: { module: { out: generated } }") {
  return project({
    "crdgen.yaml": "unread: true",
    "licence.txt": "Ours.",
    [FILE]: settings,
    "teams/a/api/v1/widget.ts": SOURCE,
  });
}

test("paths in the file, and the default ones, are relative to the file", async () => {
  const cwd = monorepo("headerFile: ../../licence.txt\noutputs: { helm: { out: /charts/a, if: .Values.a } }");
  expect((await loadConfig(cwd, join(cwd, FILE))).config).toEqual({
    paths: ["teams/a/api"],
    out: "teams/a/config/crd/bases",
    headerFile: "licence.txt",
    outputs: { helm: { out: "/charts/a", if: ".Values.a" } },
    configFile: FILE,
  });
});

test("the files are those of a run in the file's own folder", async () => {
  const cwd = monorepo();
  const { stdout } = await crdgen(cwd, ["generate", "--config", FILE, "--verbose"]);
  expect(stdout).toBe(`1 CRD, 2 files changed in 2 folders.\ncreated ${CRD}\ncreated teams/a/generated/crds.ts\n`);
  expect((await crdgen(join(cwd, "teams/a"), ["generate"])).stdout).toBe("1 CRD, no file changed.\n");
  expect((await crdgen(join(cwd, "teams/a/api"), ["verify", "--config", "../crdgen.yaml"])).status).toBe(0);
});

test("flags and diagnostics stay relative to the working folder, and a suggested command names the file", async () => {
  const cwd = monorepo();
  await crdgen(cwd, ["generate", "--config", FILE, "-o", "out"]);
  expect(readFileSync(join(cwd, "out/example.com_widgets.yaml"), "utf8")).toMatch(/^# Ours\./);
  const { stdout } = await crdgen(cwd, ["verify", "--config", FILE, "--runs", "1", "--format", "json"]);
  expect(JSON.parse(stdout).diagnostics).toMatchObject([
    { code: "missing-file", file: CRD, fix: expect.stringContaining(`crdgen generate --config ${FILE} `) },
  ]);
});

test("a file that is missing or has a mistake is an error that names it", async () => {
  const cwd = monorepo("runs: 1\nout: 5");
  expect((await loadConfig(cwd, FILE)).diagnostics).toMatchObject([{ code: "bad-config", file: FILE, line: 2 }]);
  expect((await loadConfig(cwd, "b.yaml")).diagnostics).toMatchObject([{ code: "unreadable-input", file: "b.yaml" }]);
});

test("the library takes the same settings", async () => {
  const cwd = monorepo("paths: [api]");
  const config = { ...(await loadConfig(cwd, FILE)).config, cwd };
  await generate(config);
  expect(await check(config)).toMatchObject({ ok: true, crds: [{ file: CRD }] });
});

test("diff takes its settings from the file, and a path in git from the working folder", async () => {
  const cwd = commit(monorepo("accept: [{ code: field-removed, kind: Widget, path: spec.a }]"));
  const statusWith = async (spec) => {
    write(cwd, { "teams/a/api/v1/widget.ts": SOURCE.replace("a?: string", spec) });
    return (await crdgen(cwd, ["diff", "--config", FILE, "git:HEAD:teams/a/api", "teams/a/api"])).status;
  };
  expect([await statusWith("b?: string"), await statusWith("a?: boolean")]).toEqual([0, 1]);
});

test("every command but init and lsp reads the file", async () => {
  const cwd = project({ "other.yaml": "unread: true" });
  const needs = {
    explain: ["A"],
    validate: ["--crds", "a", "b"],
    diff: ["a", "b"],
    import: ["a", "-o", "b"],
    flake: ["true"],
    migrate: ["a"],
  };
  const help = (await crdgen(cwd, ["--help"])).stdout.split("Commands:")[1];
  const commands = [...help.matchAll(/^ {2}(\w+)/gm)]
    .map(([, name]) => name)
    .filter((name) => !/init|lsp|help/.test(name));
  expect(commands).toContain("docs");
  for (const name of commands) {
    const { status, stderr } = await crdgen(cwd, [name, "--config", "other.yaml", ...(needs[name] ?? [])]);
    expect([name, status, stderr]).toEqual([name, 2, expect.stringContaining("other.yaml:1:1: error[bad-config]")]);
  }
});
