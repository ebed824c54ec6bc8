import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FILE, kite, openEditor, spec } from "../../support/editor.js";
import { linkPackages } from "../../support/package.js";
import { project, ROOT, write } from "../../support/project.js";

const GOOD = spec("name: string;");
const TYPO = spec("/** @maxLenght 3 */ name: string;");
const USES_NAME = `import type { Name } from "../../shared/name.js";\n${spec("/** @maxLength 3 */ name: Name;")}`;

test("it follows buffers and the disk, in files that are open or not, and writes nothing", async () => {
  const home = project();
  const editor = await openEditor(
    { "crdgen.yaml": "", [FILE]: USES_NAME },
    { env: { HOME: home, XDG_CACHE_HOME: home } },
  );
  await editor.shows(["unresolved-type"]);
  write(editor.folder, { "shared/name.ts": "export type Name = boolean;" });
  await editor.shows(["marker-on-wrong-type"]);
  editor.type("export type Name = string;", "shared/name.ts");
  await editor.shows([]);
  editor.closeBuffer("shared/name.ts");
  await editor.shows(["marker-on-wrong-type"]);
  renameSync(join(editor.folder, FILE), join(editor.folder, "api/v1/moved.ts"));
  await editor.shows([]);
  await editor.shows(["marker-on-wrong-type"], "api/v1/moved.ts");

  await editor.connection.sendRequest("shutdown");
  void editor.connection.sendNotification("exit");
  expect(await once(editor.server, "exit")).toEqual([0, null]);
  expect(readdirSync(editor.folder).sort()).toEqual(["api", "crdgen.yaml", "shared"]);
  expect(readdirSync(home)).toEqual([]);
});

test("it ends when the editor closes its input", async () => {
  const editor = await openEditor({ "crdgen.yaml": "", [FILE]: TYPO });
  await editor.shows(["unknown-marker"]);
  editor.server.stdin.end();
  expect(await once(editor.server, "exit")).toEqual([1, null]);
});

test("it takes the editor's word of a change that it cannot see itself", async () => {
  const blind =
    'import fs from "node:fs"; import { EventEmitter } from "node:events"; fs.watch = () => Object.assign(new EventEmitter(), { close() {} });';
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(blind)}` };
  const capabilities = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };
  const editor = await openEditor({ "crdgen.yaml": "", [FILE]: TYPO }, { env, capabilities });
  await editor.until(() => editor.received.find(({ method }) => method === "client/registerCapability"));
  await editor.shows(["unknown-marker"]);
  write(editor.folder, { [FILE]: GOOD });
  await editor.connection.sendNotification("workspace/didChangeWatchedFiles", {
    changes: [{ uri: editor.uri(FILE), type: 2 }],
  });
  await editor.shows([]);
});

test("each project of a monorepo has its own settings, and a shared file is checked once", async () => {
  const editor = await openEditor({
    "a/crdgen.yaml": "paths: [api, ../common]",
    "b/crdgen.yaml": "allow: [unknown-marker]",
    "c/crdgen.yaml": "paths: [../common]",
    [`a/${FILE}`]: GOOD,
    [`b/${FILE}`]: GOOD,
    "common/v1/reel.ts": GOOD.replaceAll("Kite", "Reel"),
  });
  expect(await editor.diagnose(TYPO.replaceAll("Kite", "Reel"), "common/v1/reel.ts")).toMatchObject([
    { code: "unknown-marker" },
  ]);
  expect(await editor.diagnose(TYPO, `a/${FILE}`)).toMatchObject([{ code: "unknown-marker" }]);
  expect(await editor.diagnose(TYPO, `b/${FILE}`)).toEqual([]);
});

test("broken settings are shown on crdgen.yaml, while completion goes on", async () => {
  const path = "types/v1/kite.ts";
  const editor = await openEditor({ "crdgen.yaml": "paths: [types]", [path]: GOOD });
  expect(await editor.diagnose(TYPO, path)).toHaveLength(1);
  write(editor.folder, { "crdgen.yaml": "paths: [types" });
  await editor.shows(["bad-config"], "crdgen.yaml");
  await editor.until(() => editor.received.find(({ method }) => method === "window/showMessage"));
  expect(await editor.labels(spec("/** @maxLenght‸ 3 */ name: string;"), path)).toContain("@maxLength");
  write(editor.folder, { "crdgen.yaml": "paths: [types, gone]" });
  await editor.shows(["unreadable-input"], "crdgen.yaml");
  await editor.shows(["unknown-marker"], path);
});

test("settings may come and go, and so may the project's folder", async () => {
  const path = "a/types/v1/kite.ts";
  const editor = await openEditor({ [path]: TYPO });
  expect(await editor.labels(spec("/** @maxLenght‸ 3 */ name: string;"), path)).toEqual([]);
  write(editor.folder, { "a/crdgen.yaml": "paths: [types]" });
  await editor.shows(["unknown-marker"], path);
  rmSync(join(editor.folder, "a"), { recursive: true });
  await editor.shows([], path);
});

test("without settings it reads api, if that has a kind", async () => {
  const editor = await openEditor({ [FILE]: GOOD, "web/package.json": "{}", "web/api/route.ts": "" });
  expect(await editor.labels("/** @maxLenght‸ 3 */ export type A = string;", "web/api/route.ts")).toEqual([]);
  expect(await editor.diagnose(TYPO)).toHaveLength(1);
  expect(editor.received.map(({ uri }) => uri)).toEqual([editor.uri(FILE)]);
});

test("it is silent in a file that nothing reads, and in a buffer that is no file", async () => {
  const editor = await openEditor({ "crdgen.yaml": "", [FILE]: GOOD });
  const marked = kite("interface Spec { /** @maxLenght‸ 3 */ a: string }");
  for (const path of ["tools/a.ts", "api/v1/kite.test.ts"]) {
    expect(await editor.labels(marked, path)).toEqual([]);
    expect(await editor.hover(marked, path)).toBeUndefined();
  }
  const textDocument = { uri: "untitled:Untitled-1", version: 1, languageId: "typescript", text: TYPO };
  editor.notify("didOpen", { textDocument });
  expect(await editor.ask("completion", { textDocument, position: { line: 3, character: 6 } })).toEqual([]);
  await editor.diagnose(GOOD);
  expect(editor.received.map(({ uri }) => uri)).toEqual([editor.uri(FILE)]);
});

test("a file keeps the editor's name for it, through a link and with any characters", async () => {
  const [odd, unopened] = ["api/v1/größe #1 (100%)+[a].ts", "api/v1/b ü.ts"];
  const outer = project({ "real/crdgen.yaml": "", [`real/${unopened}`]: TYPO.replaceAll("Kite", "Reel") });
  symlinkSync(join(outer, "real"), join(outer, "my link"));
  const editor = await openEditor(join(outer, "my link"));
  await editor.shows(["unknown-marker"], unopened);
  // VS Code escapes more characters than Node does.
  const usual = editor.uri.bind(editor);
  editor.uri = (path) => usual(path).replaceAll("(", "%28").replaceAll("+", "%2B");
  expect(await editor.diagnose(TYPO, odd)).toHaveLength(1);
});

test("an edit of a range is applied, and no verdict on old text follows the newest", async () => {
  const editor = await openEditor({ "crdgen.yaml": "", [FILE]: GOOD });
  await editor.diagnose(GOOD);
  for (let edit = 0; edit < 40; edit++) editor.type(edit % 2 === 0 ? GOOD : TYPO);
  const range = { start: { line: 3, character: 12 }, end: { line: 3, character: 14 } };
  editor.notify("didChange", {
    textDocument: { uri: editor.uri(FILE), version: 42 },
    contentChanges: [{ range, text: "th" }],
  });
  await editor.until(() => editor.published().some(({ version }) => version === 42));
  const verdicts = editor.published().map(({ version, diagnostics }) => [version, diagnostics.length]);
  expect(verdicts).toEqual(verdicts.map(([version]) => [version, version % 2 === 1 && version > 1 ? 1 : 0]));
  expect(verdicts.at(-1)).toEqual([42, 0]);
});

test("the comments in a zod schema are served like those of a type", async () => {
  const editor = await openEditor({ "crdgen.yaml": "", [FILE]: GOOD });
  linkPackages(editor.folder, "zod");
  const schema = (top, field) =>
    kite(`import { z } from "zod";\ntype Spec = z.infer<typeof spec>;\n${top}\nconst spec = z.object({\n${field}\n});`);
  expect(await editor.labels(schema("/** @rule self.‸ */", "name: z.string()"))).toEqual(["name"]);
  expect(await editor.labels(schema("", "/** @max‸ */ name: z.string()"))).toContain("@maxLength");
  expect(await editor.hover(schema("", "na‸me: z.string().max(9)"))).toContain("maxLength: 9");
  const fixes = await editor.fixes(schema("", "name: z.string().refine((name) => name !== 'a')"));
  expect(await editor.diagnose(fixes["Add @allow schema-value-unread"])).toEqual([]);
});

test("a request that fails does not end the server", async () => {
  const editor = await openEditor({ "crdgen.yaml": "", [FILE]: GOOD });
  const { textDocument } = editor.type(GOOD);
  await expect(editor.ask("hover", { textDocument })).rejects.toThrow("textDocument/hover failed");
  editor.notify("didChange", {});
  expect(await editor.ask("hover", { textDocument, position: { line: 999, character: 999 } })).toBeNull();
  expect(await editor.diagnose(TYPO)).toHaveLength(1);
});

test("the other commands do not load the protocol's library", () => {
  const bundle = readFileSync(join(ROOT, "dist/cli.cjs"), "utf8");
  expect(bundle).toContain('require("vscode-languageserver/node")');
  expect(bundle).not.toContain("Content-Length header");
});
