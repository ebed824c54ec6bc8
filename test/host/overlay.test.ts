import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.js";
import { memoryHost } from "../../src/host/memory-host.js";
import { openHost } from "../../src/host/open-host.js";
import { apiReference, diff, explain, generate, validate, verify } from "../../src/index.js";
import { project, ROOT, widget } from "../support/project.js";

const SAVED = widget("interface Spec { saved: string }");
const EDITED = widget("interface Spec { edited: string }");
const SOURCE = "api/v1/widget.ts";

async function fieldsOf(options) {
  const { crds, diagnostics } = await generate({ write: false, ...options });
  expect(diagnostics).toEqual([]);
  return Object.keys(crds[0].crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties);
}

describe("each function that reads sources takes an overlay", () => {
  test("generate, which leaves the source as it was saved", async () => {
    const cwd = project(SAVED);
    expect((await generate({ cwd, overlay: EDITED })).crds[0].text).toContain("edited:");
    expect(readFileSync(join(cwd, SOURCE), "utf8")).toBe(SAVED[SOURCE]);
  });

  test("verify, in its other processes too", async () => {
    const cwd = project(SAVED);
    await generate({ cwd, overlay: EDITED });
    expect(await verify({ cwd, overlay: EDITED, runs: 2 })).toMatchObject({ ok: true, evidence: { movedRuns: 1 } });
    expect((await verify({ cwd, runs: 1 })).files).not.toMatchObject([{ state: "current" }]);
  });

  test("explain", async () => {
    const options = { cwd: project(SAVED), target: "Widget.spec.edited" };
    expect((await explain({ ...options, overlay: EDITED })).ok).toBe(true);
    expect((await explain(options)).ok).toBe(false);
  });

  test("validate, for the manifests too", async () => {
    const manifest = {
      "w.yaml": "{ apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { edited: x } }",
    };
    const options = { cwd: project(SAVED), crds: ["api"], files: ["w.yaml"] };
    expect((await validate({ ...options, overlay: { ...EDITED, ...manifest } })).outcome).toBe("passed");
    expect((await validate({ ...options, overlay: manifest })).outcome).toBe("failed");
  });

  test("diff", async () => {
    const cwd = project(SAVED);
    await generate({ cwd });
    const { changes } = await diff({ cwd, old: "config/crd/bases", new: "api", overlay: EDITED });
    expect(changes.map(({ path }) => path)).toEqual(expect.arrayContaining(["spec.saved", "spec.edited"]));
  });

  test("apiReference", async () => {
    const { markdown } = await apiReference({ cwd: project(SAVED), paths: ["api"], overlay: EDITED });
    expect(markdown).toContain("edited");
  });
});

describe("an overlay is read as if it had been saved", () => {
  test("under an absolute key", async () => {
    const cwd = project(SAVED);
    expect(await fieldsOf({ cwd, overlay: { [join(cwd, SOURCE)]: EDITED[SOURCE] } })).toEqual(["edited"]);
  });

  test("in folders that do not exist, the working folder included", async () => {
    const parent = project();
    expect(await fieldsOf({ cwd: join(parent, "new"), overlay: EDITED })).toEqual(["edited"]);
    expect(readdirSync(parent)).toEqual([]);
  });

  test("beside the files on disk, but not where a search would pass over it", () => {
    const cwd = project({ "api/a.ts": "" });
    const overlay = { "api/a.ts": "", "api/v1/b.ts": "", "api/.hidden/c.ts": "", "api/node_modules/d.ts": "" };
    const found = openHost({ cwd, overlay }).filesUnder(join(cwd, "api"));
    expect(found.toSorted()).toEqual([join(cwd, "api/a.ts"), join(cwd, "api/v1/b.ts")]);
  });

  test.each([SOURCE, "real/v1/widget.ts"])("under either name of a linked file: %s", async (key) => {
    const cwd = project({ "real/v1/widget.ts": SAVED[SOURCE] });
    symlinkSync("real", join(cwd, "api"));
    expect(await fieldsOf({ cwd, overlay: { [key]: EDITED[SOURCE] } })).toEqual(["edited"]);
  });

  test("behind a link that leads nowhere on disk, and beside links that loop", async () => {
    const cwd = project({ "api/README": "" });
    symlinkSync("../new/v1", join(cwd, "api/v1"));
    symlinkSync(".", join(cwd, "api/again"));
    symlinkSync("loop", join(cwd, "api/loop"));
    expect(await fieldsOf({ cwd, overlay: { "new/v1/widget.ts": EDITED[SOURCE] } })).toEqual(["edited"]);
  });

  test("with a byte order mark and CRLF", () => {
    const host = memoryHost({ "a.ts": "\uFEFFa\r\nb\r\n" });
    expect(host.readText(join(host.cwd, "a.ts"))).toBe("a\nb\n");
  });

  test("as tsconfig.json, a package and the header file", async () => {
    const overlay = {
      ...widget('import type { A } from "@/a"; import type { B } from "b"; interface Spec extends A, B {}'),
      "tsconfig.json": '\uFEFF{ "compilerOptions": { "paths": { "@/*": ["./shared/*"] } } }',
      "shared/a.ts": "export interface A { a: string }",
      "node_modules/b/package.json": '{ "types": "b.d.ts" }',
      "node_modules/b/b.d.ts": "export interface B { b: string }",
      "header.txt": "Copyright Example",
    };
    const options = { cwd: project(), overlay, headerFile: "header.txt", write: false };
    expect(await fieldsOf(options)).toEqual(["a", "b"]);
    expect((await generate(options)).crds[0].text).toMatch(/^# Copyright Example\n/);
  });
});

test.each([
  ["a text past the size limit", { [SOURCE]: "é".repeat(LIMITS.sourceBytes / 2 + 1) }, "limit-exceeded", /larger than/],
  ["two texts for one file", { [SOURCE]: "a", [`./${SOURCE}`]: "b" }, "usage", /two texts for api\/v1\/widget.ts/],
  ["a text for a folder", { "api/v1": "" }, "usage", /api\/v1, which is a folder/],
  ["a value that is no text", { [SOURCE]: null }, "usage", /not a string/],
])("%s is refused", async (_name, overlay, code, message) => {
  const { diagnostics } = await generate({ cwd: project(SAVED), overlay });
  expect(diagnostics).toMatchObject([{ code, message: expect.stringMatching(message) }]);
});

test("a tsconfig.json in UTF-16 is read, as tsc reads it", async () => {
  const config = '\uFEFF{ "compilerOptions": { "paths": { "a": ["./a.ts"] } } }';
  const cwd = project({
    ...widget('import type { Spec } from "a";'),
    "a.ts": "export interface Spec { a: string }",
    "tsconfig.json": Buffer.from(config, "utf16le"),
  });
  expect(await fieldsOf({ cwd })).toEqual(["a"]);
});

test("a host in memory does not see the disk", () => {
  const host = memoryHost({});
  expect(host.kindOf(join(ROOT, "package.json"))).toBeUndefined();
  expect(() => host.readText(join(ROOT, "package.json"))).toThrow(/no such file/);
});
