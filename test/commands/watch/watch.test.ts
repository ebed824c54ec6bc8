import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { generate, loadConfig } from "../../../src/index.js";
import { CLI, project, write } from "../../support/project.js";

const WAITING = { timeout: 60_000, interval: 20 };

const kind = (name, spec, imports = "") => `import type { Resource } from "crdgen"; ${imports}
/** @group example.com */
export interface ${name} extends Resource { spec: ${spec} }`;

const part = (field) => `export interface Part { ${field}: string }`;

function filesIn(folder) {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".yaml")) : [];
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

async function watching(files, ...flags) {
  const cwd = project(files);
  const cli = spawn(process.execPath, [CLI, "generate", "--watch", "--verbose", ...flags], { cwd });
  onTestFinished(() => cli.kill("SIGKILL"));
  let said = "";
  for (const stream of [cli.stdout, cli.stderr]) stream.on("data", (text) => (said += text));
  const passes = () => said.split("Watching for changes.\n").slice(0, -1);
  /** Makes a change, and waits for a pass that says `expected`. */
  const after = async (change, expected) => {
    const before = passes().length;
    if (typeof change === "function") change();
    else write(cwd, change);
    await vi.waitFor(() => expect(passes().slice(before).join("")).toContain(expected), WAITING);
  };
  await vi.waitUntil(() => passes().length > 0, WAITING);
  return { cwd, cli, passes, after };
}

test("it follows imports, settings and new folders, survives errors, and ends on Ctrl-C", async () => {
  const { cwd, cli, passes, after } = await watching({
    "api/v1/widget.ts": kind("Widget", "Part", 'import type { Part } from "@lib/part";'),
    "tsconfig.json": '{ "extends": "./base/paths.json" }',
    "base/paths.json": '{ "compilerOptions": { "paths": { "@lib/*": ["../lib/deep/*"] } } }',
    "other/part.ts": part("fromOther"),
  });
  const text = () => filesIn(join(cwd, "config/crd/bases"))["example.com_widgets.yaml"];
  expect(passes()[0]).toContain("unresolved-type");

  await after({ "lib/deep/part.ts": part("first") }, "created");
  await after({ "lib/deep/part.ts": "export interface Part {" }, "syntax-error");
  expect(text()).toContain("first");
  await after({ "lib/deep/part.ts": part("second") }, "updated");
  await after({ "base/paths.json": '{ "compilerOptions": { "paths": { "@lib/*": ["../other/*"] } } }' }, "updated");
  expect(text()).toContain("fromOther");

  await after({ "crdgen.yaml": "headerFil: a" }, "bad-config");
  await after({ "crdgen.yaml": "headerFile: hack/header.txt" }, "Cannot read hack/header.txt");
  await after({ "hack/header.txt": "One" }, "updated");
  await after({ "hack/header.txt": "Two" }, "updated");
  expect(text()).toMatch(/^# Two\n/);

  await after(
    { "api/more/v1/gadget.ts": kind("Gadget", "{ z?: string }") },
    "created config/crd/bases/example.com_gadgets.yaml",
  );
  await after(
    { "api/more/v2/gadget.ts": kind("Gadget", "{ z?: string }").replace(".com", ".com @storageVersion") },
    "updated",
  );
  await after(() => rmSync(join(cwd, "api/more/v1"), { recursive: true }), "gadgets.example.com loses v1");
  await after(() => rmSync(join(cwd, "api"), { recursive: true }), "Cannot read api");
  await after({ "api/v1/widget.ts": kind("Widget", "{ back: string }") }, "updated");

  cli.kill("SIGINT");
  expect(await once(cli, "exit")).toEqual([130, null]);
});

test("its own output does not wake it, and a change that alters no output touches no file", async () => {
  const source = kind("Widget", "{ a: string }");
  const { cwd, passes, after } = await watching({ "api/v1/widget.ts": source }, "-o", "api/v1/crds/out");
  const stamp = () => statSync(join(cwd, "api/v1/crds/out/example.com_widgets.yaml"), { bigint: true }).ctimeNs;
  const before = stamp();
  write(cwd, { "api/v1/notes.md": "", "api/v1/.widget.ts.swp": "" });
  await delay(500);
  expect(passes()).toHaveLength(1);
  await after({ "api/v1/widget.ts": `${source}\n// A remark.` }, "no file changed");
  expect(stamp()).toBe(before);
});

test("after each of a seeded sequence of edits, the output is a cold run's", async () => {
  const importing = (name, field) => kind(name, `{ ${field}: Part }`, 'import type { Part } from "../../lib/part.js";');
  const { cwd } = await watching({ "api/v1/widget.ts": importing("Widget", "a"), "lib/part.ts": part("a") }, "--prune");
  const saves = {
    inPlace: (path, text) => write(cwd, { [path]: text }),
    renamedOnto(path, text) {
      write(cwd, { [`${path}.tmp`]: text });
      renameSync(join(cwd, `${path}.tmp`), join(cwd, path));
    },
    movedAway(path, text) {
      if (existsSync(join(cwd, path))) renameSync(join(cwd, path), join(cwd, `${path}~`));
      write(cwd, { [path]: text });
    },
  };
  const edits = {
    kind: (save, n) => save("api/v1/widget.ts", importing("Widget", `f${n}`)),
    imported: (save, n) => save("lib/part.ts", part(`p${n}`)),
    added: (save, n) => save("api/v2/gadget.ts", importing("Gadget", `g${n}`)),
    removed: () => rmSync(join(cwd, "api/v2"), { recursive: true, force: true }),
    settings: (save, n) => save("crdgen.yaml", `maxDescriptionLength: ${n % 2 === 0 ? 0 : 500}`),
    async brokenThenMended(save, n) {
      writeFileSync(join(cwd, "lib/part.ts"), "export interface {");
      await delay(n);
      save("lib/part.ts", `/** Part ${n}. */\n${part("mended")}`);
    },
    folderReplaced(save, n) {
      rmSync(join(cwd, "lib"), { recursive: true });
      save("lib/part.ts", part(`r${n}`));
    },
  };
  const step = fc.tuple(fc.constantFrom(...Object.keys(edits)), fc.constantFrom(...Object.keys(saves)));
  for (const [n, [edit, save]] of fc.sample(step, { seed: 4, numRuns: 40 }).entries()) {
    await edits[edit](saves[save], n);
    const cold = await generate({ ...(await loadConfig(cwd)).config, cwd, write: false });
    const expected = Object.fromEntries(cold.crds.map(({ name, text }) => [name, text]));
    expect(cold.ok).toBe(true);
    await vi.waitFor(
      () => expect(filesIn(join(cwd, "config/crd/bases")), `${n}: ${edit}, ${save}`).toEqual(expected),
      WAITING,
    );
  }
});

test("it follows the file that --config names, and is not woken by a module among the sources", async () => {
  const settings = "team/settings.yaml";
  const files = {
    "team/api/v1/widget.ts": kind("Widget", "{ z?: string }"),
    [settings]: "outputs: { module: { out: api/v1 } }",
  };
  const { passes, after } = await watching(files, "--config", settings);
  expect(passes()[0]).toContain("created team/api/v1/crds.ts");
  await after({ "team/api/v1/gear.ts": kind("Gear", "{ z?: string }") }, "updated team/api/v1/crds.ts");
  await after({ [settings]: "outputs: { jsonSchema: { out: json } }" }, "created team/json/example.com/gear_v1.json");
  expect(passes().filter((pass) => pass.includes("no file changed"))).toEqual([]);
});

test("it follows the paths of an output, from before they exist", async () => {
  const marker = (verbs) => `// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=${verbs}`;
  const settings = "outputs: { rbac: { paths: [src], out: rbac } }";
  const { passes, after } = await watching({
    "api/v1/widget.ts": kind("Widget", "{ z?: string }"),
    "crdgen.yaml": settings,
  });
  expect(passes()[0]).toContain("Cannot read src");
  await after({ "src/deep/main.ts": marker("get") }, "created rbac/role.yaml");
  await after({ "src/deep/main.ts": marker("list") }, "updated rbac/role.yaml");
  await after({ "src/deep/more.mjs": marker("get") }, "updated rbac/role.yaml");
});

test("it restores an output that is deleted, alone or with its folder", async () => {
  const { cwd, after } = await watching({ "api/v1/widget.ts": kind("Widget", "{ a?: string }") }, "-o", "out/crds");
  const created = "created out/crds/example.com_widgets.yaml";
  await after(() => rmSync(join(cwd, "out/crds/example.com_widgets.yaml")), created);
  await after(() => rmSync(join(cwd, "out"), { recursive: true }), created);
});
