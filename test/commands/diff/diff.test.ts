import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { diff, loadConfig } from "../../../src/index.js";
import { kite, kiteWith } from "../../support/diff.js";
import { crdgen, project, widget, write } from "../../support/project.js";

const json = (...crds) => crds.map((crd) => JSON.stringify(crd, null, 1)).join("\n---\n");
const fields = (...names) =>
  kiteWith({ type: "object", properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])) });
const choice = (...values) => kiteWith({ type: "string", enum: values });
const sides = (before, after) => ({ "old.yaml": json(before), "new.yaml": json(after) });
const compare = (files, options) => diff({ cwd: project(files), old: "old.yaml", new: "new.yaml", ...options });
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

function git(cwd, ...args) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"];
  return execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8", stdio: "pipe" });
}

function commit(folder) {
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) git(folder, ...args);
  return folder;
}

describe("the verdict", () => {
  it("fails on a breaking change, and lists the harmless ones beside it", async () => {
    const result = await compare(sides(fields("a"), fields("b")));
    expect(result).toMatchObject({
      outcome: "failed",
      diagnostics: [{ code: "field-removed", message: "Kite v1 spec.a: The field was removed.", file: "new.yaml" }],
      changes: [
        { level: "breaking", kind: "Kite", version: "v1", path: "spec.a", accepted: false, old: { file: "old.yaml" } },
        { level: "info", code: "field-added", path: "spec.b" },
      ],
    });
  });

  it("fails on a risky change only when strict", async () => {
    const files = sides(choice("a"), choice("a", "b"));
    expect(await compare(files)).toMatchObject({ outcome: "passed", diagnostics: [{ severity: "warning" }] });
    expect((await compare(files, { strict: true })).outcome).toBe("failed");
  });

  it.each([
    [{ accept: [{ code: "field-removed", path: "spec.a" }] }, [true, false]],
    [{ accept: [{ code: "field-removed", path: "spec.a", version: "v2" }] }, [false, false]],
    [{ accept: [{ code: "type-narrowed", path: "spec.a" }] }, [false, false]],
    [{ accept: [{ code: "field-removed", kind: "Kite" }] }, [true, true]],
    [{ allow: ["field-removed"] }, [true, true]],
  ])("accepts what %j names, and no more", async (options, accepted) => {
    const result = await compare(sides(fields("a", "ab"), fields()), options);
    expect(result.changes.map((change) => change.accepted)).toEqual(accepted);
    expect(result.diagnostics).toHaveLength(accepted.filter((each) => !each).length);
  });

  it("places a CRD that is new or gone on its own side only", async () => {
    const { changes } = await compare(sides(kite(), kite({ names: { kind: "Top", plural: "tops" } })));
    expect(changes.map((change) => [change.code, change.old?.file, change.new?.file])).toEqual([
      ["crd-removed", "old.yaml", undefined],
      ["crd-added", undefined, "new.yaml"],
    ]);
  });

  it("refuses standard input for both sides", async () => {
    expect(codes(await compare({}, { old: "-", new: "-" }))).toEqual(["usage"]);
  });

  it.each([
    ["unreadable-input", {}],
    ["no-crds", { "old.yaml": "kind: ConfigMap" }],
    ["bad-yaml", { "old.yaml": "a: [" }],
    ["crd-given-twice", { "old.yaml": json(fields("a"), fields("b")) }],
  ])("has no answer after %s", async (code, files) => {
    const result = await compare({ "new.yaml": json(kite()), ...files });
    expect([result.outcome, codes(result), result.changes]).toEqual(["aborted", [code], []]);
  });

  it("points at the TypeScript line on each side", async () => {
    const cwd = project({
      "old/v1/widget.ts": widget("interface Spec { size: Int32 }")["api/v1/widget.ts"],
      ...widget("interface Spec {\n/** @maximum 5 */\nsize: Int32;\n}"),
    });
    expect((await diff({ cwd, old: "old", new: "api" })).diagnostics).toMatchObject([
      { code: "bound-narrowed", file: "api/v1/widget.ts", line: 3, related: [{ file: "old/v1/widget.ts", line: 2 }] },
    ]);
  });
});

describe("accept in crdgen.yaml", () => {
  it("takes the entry that a diagnostic gives", async () => {
    const side = (scope, properties) =>
      kite({ scope, versions: [{ spec: { type: "array", items: { type: "object", properties } } }] });
    const [before, after] = [side("Cluster", { "a.b": { type: "string" } }), side("Namespaced", {})];
    const sides = { cwd: project({ "a.json": json(before), "b.json": json(after) }), old: "a.json", new: "b.json" };
    const entries = (await diff(sides)).diagnostics.map(({ fix }) => /\{.*\}/.exec(fix)[0]);
    const { config } = await loadConfig(project({ "crdgen.yaml": `accept: [${entries.join(", ")}]` }));
    expect((await diff({ ...config, ...sides })).changes).toMatchObject([{ accepted: true }, { accepted: true }]);
  });

  it.each([
    ["accept: [{ code: field-remove }]", "Did you mean field-removed?"],
    ["accept: [{ code: field-removed, paht: spec.a }]", "Did you mean path?"],
    ["accept: [{ path: spec.a }]", "accept must be a list of changes"],
    ["accept: [field-removed]", "accept must be a list of changes"],
  ])("refuses %s", async (text, advice) => {
    const [{ code, message, fix }] = (await loadConfig(project({ "crdgen.yaml": text }))).diagnostics;
    expect(code).toBe("bad-config");
    expect(`${message} ${fix}`).toContain(advice);
  });
});

describe("git:REF:PATH", () => {
  it("reads CRD files from a subfolder, though they are gone from the disk", async () => {
    const root = commit(project({ "app/é d/kite.yaml": json(fields("a")), "app/other/x.yaml": "a: [" }));
    rmSync(join(root, "app/é d"), { recursive: true });
    write(root, { "app/new.yaml": json(fields()) });
    const { changes } = await diff({ cwd: join(root, "app"), old: "git:HEAD:./é d/", new: "new.yaml" });
    expect(changes).toMatchObject([{ code: "field-removed", old: { file: "git:HEAD:é d/kite.yaml" } }]);
  });

  it("follows a link within the revision", async () => {
    const root = project({ "bases/kite.yaml": json(fields("a")) });
    symlinkSync("bases", join(root, "crds"));
    write(commit(root), { "bases/kite.yaml": json(fields()) });
    expect(codes(await diff({ cwd: root, old: "git:HEAD:crds", new: "crds" }))).toEqual(["field-removed"]);
  });

  it("takes each import from the revision, installed packages aside, and leaves no trace", async () => {
    const shared = (fields) => ({
      "common/near.ts": `export interface Near { ${fields} }`,
      "lib/mapped.ts": `export interface Mapped { ${fields} }`,
      "packages/ours/index.ts": `export interface Ours { ${fields} }`,
    });
    const source = `import type { Near } from "../../../common/near";
      import type { Mapped } from "@lib/mapped";
      import type { Ours } from "@org/ours";
      import type { Theirs } from "theirs";
      interface Spec { near: Near; mapped: Mapped; ours: Ours; theirs: Theirs }`;
    const root = project({
      ".gitignore": "node_modules",
      "tsconfig.base.json": '{ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } } }',
      "app/tsconfig.json": '{ "extends": "../tsconfig.base.json" }',
      "app/api/v1/widget.ts": widget(source)["api/v1/widget.ts"],
      "node_modules/theirs/index.d.ts": "export interface Theirs { a?: string }",
      ...shared("a?: string"),
    });
    mkdirSync(join(root, "node_modules/@org"));
    symlinkSync("../../packages/ours", join(root, "node_modules/@org/ours"));
    write(commit(root), shared(""));
    const state = () => [
      git(root, "--no-optional-locks", "status", "--porcelain", "--ignored"),
      readFileSync(join(root, ".git/index")),
    ];
    const [before, TMPDIR] = [state(), project()];

    const args = ["diff", "git:HEAD:api", "api", "--format", "json"];
    const { status, stdout } = await crdgen(join(root, "app"), args, { env: { TMPDIR } });
    expect(JSON.parse(stdout).changes.map(({ path, old }) => `${path} ${old.file}`)).toEqual([
      "spec.mapped.a git:HEAD:../lib/mapped.ts",
      "spec.near.a git:HEAD:../common/near.ts",
      "spec.ours.a git:HEAD:../packages/ours/index.ts",
    ]);
    expect(status).toBe(1);
    expect(state()).toEqual(before);
    expect(readdirSync(TMPDIR).filter((name) => name.startsWith("crdgen-diff"))).toEqual([]);
    expect(readdirSync(join(root, "node_modules/theirs"))).toEqual(["index.d.ts"]);
  });

  it.each([
    ["git:HEAD", "usage", "both a revision and a path"],
    ["git:nowhere:new.yaml", "unreadable-input", 'no revision "nowhere"'],
    ["git:--help:new.yaml", "unreadable-input", 'no revision "--help"'],
    ["git:HEAD:missing", "unreadable-input", "no CRD files or sources at missing"],
    ["git:HEAD:..", "usage", "outside the repository"],
  ])("refuses %s", async (old, code, cause) => {
    const cwd = commit(project({ "new.yaml": json(kite()) }));
    const { outcome, diagnostics } = await diff({ cwd, old, new: "new.yaml" });
    expect(outcome).toBe("aborted");
    expect(diagnostics).toMatchObject([{ code, message: expect.stringContaining(cause) }]);
  });

  it("puts the overlay in front of the disk, and never of a revision", async () => {
    const cwd = commit(project({ "kite.yaml": json(fields("a")) }));
    const overlay = { "kite.yaml": json(fields()) };
    expect(codes(await diff({ cwd, overlay, old: "git:HEAD:kite.yaml", new: "kite.yaml" }))).toEqual(["field-removed"]);
  });

  it("says so if the revision cannot be copied", async () => {
    const cwd = commit(project({ "kite.yaml": json(kite()) }));
    const env = { TMPDIR: join(cwd, "kite.yaml") };
    const { stdout } = await crdgen(cwd, ["diff", "git:HEAD:kite.yaml", "kite.yaml", "--format", "json"], { env });
    expect(codes(JSON.parse(stdout))).toEqual(["write-failed"]);
  });

  it("says which side a fault is on", async () => {
    const cwd = commit(project({ "old.yaml": "a: [", "new.yaml": json(kite()) }));
    const { diagnostics } = await diff({ cwd, old: "git:HEAD:old.yaml", new: "new.yaml" });
    expect(diagnostics).toMatchObject([{ code: "bad-yaml", file: "git:HEAD:old.yaml" }]);
  });
});

describe("the command", () => {
  it("lists every change, honours crdgen.yaml, and reads standard input", async () => {
    const cwd = project({
      "new.yaml": json(fields("b")),
      "crdgen.yaml": "accept: [{ code: field-removed, path: spec.a }]",
    });
    expect(await crdgen(cwd, ["diff", "-", "new.yaml"], { input: json(fields("a")) })).toEqual({
      status: 0,
      stderr: "",
      stdout: `Kite (example.com/v1)
  accepted  spec.a: The field was removed.
  info      spec.b: The field is new.

2 changes: 0 breaking, 0 risky, 1 accepted.
`,
    });
  });

  it("writes Markdown in which users' text stays text", async () => {
    const cwd = project(sides(choice("ok", "a|<b>*c* @d"), choice("ok")));
    const { status, stdout } = await crdgen(cwd, ["diff", "old.yaml", "new.yaml", "--format", "markdown"]);
    expect(status).toBe(1);
    expect(stdout).toContain("### Breaking (1)");
    expect(stdout).toContain(
      '| Kite | v1 | `spec` | The enum lost "a\\|\\<b\\>\\*c\\* @&#8288;d". | `enum-narrowed` | `new.yaml:',
    );
  });
});
