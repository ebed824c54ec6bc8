import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { diff, lint } from "../../../src/index.js";
import { fields, json, kite } from "../../support/diff.js";
import { commit, git } from "../../support/git.js";
import { crdgen, project, widget, write } from "../../support/project.js";

const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);
const changed = ({ changes }) => changes.map(({ code }) => code);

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
    const before = state();

    const args = ["diff", "git:HEAD:api", "api", "--format", "json"];
    const { status, stdout } = await crdgen(join(root, "app"), args);
    expect(JSON.parse(stdout).changes.map(({ path, old }) => `${path} ${old.file}`)).toEqual([
      "spec.mapped.a git:HEAD:../lib/mapped.ts",
      "spec.near.a git:HEAD:../common/near.ts",
      "spec.ours.a git:HEAD:../packages/ours/index.ts",
    ]);
    expect(status).toBe(1);
    expect(state()).toEqual(before);
    expect(readdirSync(join(root, "node_modules/theirs"))).toEqual(["index.d.ts"]);
  });

  it.each([
    ["git:HEAD", "usage", "both a revision and a path"],
    ["git:nowhere:new.yaml", "unreadable-input", 'no revision "nowhere"'],
    ["git:--help:new.yaml", "unreadable-input", 'no revision "--help"'],
    ["git:HEAD...nowhere:new.yaml", "unreadable-input", 'no revision "nowhere"'],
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

  it("says which side a fault is on", async () => {
    const cwd = commit(project({ "old.yaml": "a: [", "new.yaml": json(kite()) }));
    const { diagnostics } = await diff({ cwd, old: "git:HEAD:old.yaml", new: "new.yaml" });
    expect(diagnostics).toMatchObject([{ code: "bad-yaml", file: "git:HEAD:old.yaml" }]);
  });
});

describe("a repository as CI has it", () => {
  it.each(["main...HEAD", "main...", "...main"])("takes %s for the merge base", async (range) => {
    const cwd = commit(project({ "kite.yaml": json(fields("a")) }));
    git(cwd, "branch", "topic");
    write(cwd, { "kite.yaml": json(fields("a", "b")) });
    git(commit(cwd), "checkout", "topic");
    expect(changed(await diff({ cwd, old: "git:main:kite.yaml", new: "kite.yaml" }))).toEqual(["field-removed"]);
    expect(await diff({ cwd, old: `git:${range}:kite.yaml`, new: "kite.yaml" })).toMatchObject({
      ok: true,
      changes: [],
    });
  });

  it("says how to get a merge base that is not there", async () => {
    const cwd = commit(project({ "kite.yaml": json(kite()) }));
    git(cwd, "checkout", "--orphan", "other");
    git(cwd, "commit", "-m", "Other");
    const { diagnostics } = await diff({ cwd, old: "git:main...HEAD:kite.yaml", new: "kite.yaml" });
    expect(diagnostics).toMatchObject([{ code: "unreadable-input", fix: expect.stringContaining("--unshallow") }]);
  });

  it("takes a path that the old revision lacks for an empty API, and says so", async () => {
    const cwd = commit(project({ "README.md": "" }));
    write(cwd, { "crds/kite.yaml": json(kite()) });
    for (const format of ["text", "json", "github", "markdown"]) {
      const { status, stdout } = await crdgen(cwd, ["diff", "git:HEAD:crds", "crds", "--strict", "--format", format]);
      expect([status, stdout]).toEqual([0, expect.stringContaining("has nothing at crds")]);
    }
    expect(codes(await diff({ cwd, old: "crds", new: "git:HEAD:crds" }))).toEqual(["unreadable-input"]);
  });

  it.each(["git:HEAD:crd", "git:HEAD:crds/old"])("gives no answer for %s, which is not the new side's", async (old) => {
    const cwd = commit(project({ "crds/kite.yaml": json(kite()) }));
    expect(codes(await diff({ cwd, old, new: "crds" }))).toEqual(["unreadable-input"]);
    expect(codes(await lint({ cwd, since: old, paths: ["crds"] }))).toEqual(["unreadable-input"]);
  });

  it("works in a subfolder of a worktree, with the environment of a hook", async () => {
    const [main, linked] = [commit(project({ "app/kite.yaml": json(fields("a")) })), join(project(), "linked")];
    git(main, "worktree", "add", linked);
    write(linked, { "app/kite.yaml": json(fields()) });
    const env = { GIT_DIR: git(linked, "rev-parse", "--absolute-git-dir").trim() };
    const { stdout } = await crdgen(join(linked, "app"), ["diff", "git:HEAD:kite.yaml", "kite.yaml"], { env });
    expect(stdout).toContain("spec.a: The field was removed.");
  });

  it("fetches the files that it needs of a partial clone in one request, and no others", async () => {
    const many = (name, text) => Object.fromEntries([1, 2, 3, 4].map((n) => [name(n), text(n)]));
    const origin = commit(
      project({
        ...widget("interface Spec { size: Int32 }"),
        ...many(
          (n) => `api/v1/part${n}.ts`,
          (n) => `export type Part${n} = string;`,
        ),
        ...many(
          (n) => `src/other${n}.ts`,
          (n) => `export const other = ${n};`,
        ),
        "api/sample.yaml": "a: 1",
      }),
    );
    git(origin, "config", "uploadpack.allowFilter", "true");
    const cwd = project();
    git(cwd, "clone", "--filter=blob:none", "--no-checkout", pathToFileURL(origin).href, ".");
    const packs = () => readdirSync(join(cwd, ".git/objects/pack")).filter((name) => name.endsWith(".pack")).length;
    const before = packs();
    const { status } = await crdgen(cwd, ["diff", "git:HEAD:api", "git:HEAD:api"], { env: { GIT_NO_LAZY_FETCH: "0" } });
    expect([status, packs() - before]).toEqual([0, 1]);
    expect(git(cwd, "rev-list", "--objects", "--missing=print", "HEAD").match(/^\?/gm)).toHaveLength(5);
  });
});

describe("a submodule", () => {
  function withSubmodule() {
    const cwd = commit(project({ "crds/top.yaml": json(kite({ names: { kind: "Top", plural: "tops" } })) }));
    git(cwd, "submodule", "add", commit(project({ "kite.yaml": json(fields("a")) })), "crds/vendor");
    return commit(cwd);
  }

  it.each(["crds", "crds/vendor", "crds/vendor/kite.yaml"])("is read at its recorded commit for %s", async (path) => {
    const cwd = withSubmodule();
    write(cwd, { "crds/vendor/kite.yaml": json(fields()) });
    commit(join(cwd, "crds/vendor"));
    expect(changed(await diff({ cwd, old: `git:HEAD:${path}`, new: path }))).toEqual(["field-removed"]);
  });

  it("is an error if its files are there and its commit is not", async () => {
    const cwd = withSubmodule();
    rmSync(join(cwd, "crds/vendor/.git"));
    const { diagnostics } = await diff({ cwd, old: "git:HEAD:crds", new: "crds" });
    expect(diagnostics).toMatchObject([{ code: "unreadable-input", file: "git:HEAD:crds/vendor" }]);
  });

  it("is named if it is not checked out, and is never an empty API", async () => {
    const cwd = withSubmodule();
    git(cwd, "submodule", "deinit", "--all");
    const notes = [expect.stringContaining("crds/vendor is not checked out")];
    expect(await diff({ cwd, old: "git:HEAD:crds", new: "crds" })).toMatchObject({ ok: true, changes: [], notes });
    expect(codes(await diff({ cwd, old: "git:HEAD:crds/vendor/kite.yaml", new: "crds" }))).toEqual([
      "unreadable-input",
    ]);
  });
});
