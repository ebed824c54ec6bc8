// Half-written text is the usual case in an editor. This cuts each source of the example short at every position.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, onTestFinished, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { cursorAt } from "../../../src/commands/lsp/cursor/cursor.js";
import { completion } from "../../../src/commands/lsp/features/completion.js";
import { definition } from "../../../src/commands/lsp/features/definition.js";
import { hover } from "../../../src/commands/lsp/features/hover.js";
import { EditorFiles } from "../../../src/commands/lsp/workspace/editor-files.js";
import { Project } from "../../../src/commands/lsp/workspace/project.js";
import { resolve } from "../../../src/core/portable-path.js";
import { project as folderWith, ROOT } from "../../support/project.js";

const EXAMPLE = resolve(ROOT, "example");

/** Gives a function that asks everything at an offset of a text, and counts the answers. */
function asker(file) {
  // In place, the example would be a part of this repository's tsconfig.json.
  const folder = resolve(folderWith());
  cpSync(EXAMPLE, folder, { recursive: true });
  const [files, path] = [new EditorFiles(), resolve(folder, file)];
  const project = new Project(folder, files, () => undefined);
  onTestFinished(() => project.close());
  return async (text, offset) => {
    const document = TextDocument.create("file:///a.ts", "typescript", 1, text);
    files.setBuffer(path, document);
    files.forgetTexts();
    project.bufferChanged(path);
    await project.loadSettings();
    const position = document.positionAt(offset);
    const cursor = await cursorAt(project, files, path, position);
    if (!cursor) return 0;
    const items = completion(cursor);
    const misplaced = items.filter(({ textEdit: { range } }) => {
      const isOnLine = range.start.line === position.line && range.end.line === position.line;
      return !isOnLine || range.start.character > position.character || range.end.character < position.character;
    });
    expect(misplaced, text.slice(0, offset)).toEqual([]);
    return items.length + Number(hover(cursor) !== null) + Number(definition(cursor) !== null);
  };
}

const read = (file) => readFileSync(join(EXAMPLE, file), "utf8");

test.each(globSync("api/**/*.ts", { cwd: EXAMPLE }))("%s, cut short at every position", async (file) => {
  const [text, ask] = [read(file), asker(file)];
  let answers = 0;
  for (let offset = 0; offset <= text.length; offset++) answers += await ask(text.slice(0, offset), offset);
  expect(answers).toBeGreaterThan(0);
});

// With the rest of the file in place, the marker has a declaration and a schema.
test.each(
  globSync(["api/**/*.ts", "controller/*.ts"], { cwd: EXAMPLE }).filter((file) => /[*/] [@+][a-z]/.test(read(file))),
)("%s, with each marker's line cut short at every position", async (file) => {
  const [text, ask] = [read(file), asker(file)];
  let answers = 0;
  for (const { 0: marker, index } of text.matchAll(/(?<=[*/] )[@+][a-z].*?(?= \*\/|$)/gm)) {
    for (let offset = index; offset <= index + marker.length; offset++)
      answers += await ask(text.slice(0, offset) + text.slice(index + marker.length), offset);
  }
  expect(answers).toBeGreaterThan(0);
});
