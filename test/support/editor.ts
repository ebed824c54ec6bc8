// A client of the built `crdgen lsp`. In a text, ‸ marks the cursor.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { createMessageConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CLI, project } from "./project.js";

export const FILE = "api/v1/kite.ts";

/** A file with the kind Kite, whose spec is the type `Spec` among `types`. They start on line 2, counted from 0. */
export function kite(types, comment = "") {
  const imports = 'import type { Condition, Int32, Quantity, Resource } from "crdgen";';
  return `${imports}\n${comment} export interface Kite extends Resource<"example.com/v1", "Kite"> { spec: Spec }\n${types}\n`;
}

export const spec = (fields) => kite(`interface Spec {\n${fields}\n}`);

export const applyEdits = (text, edits) => TextDocument.applyEdits(TextDocument.create("", "", 0, text), edits);

export class Editor {
  /** Each notification and request that the server has sent. */
  received = [];
  buffers = new Map();
  events = new EventEmitter();

  constructor(folder, env = {}) {
    this.folder = folder;
    this.server = spawn(process.execPath, [CLI, "lsp", "--stdio"], { env: { ...process.env, ...env } });
    this.connection = createMessageConnection(this.server.stdout, this.server.stdin);
    const receive = (method, params) => {
      this.received.push({ method, ...params });
      this.events.emit("message");
      return null;
    };
    this.connection.onNotification(receive);
    this.connection.onRequest(receive);
    this.connection.listen();
  }

  async initialize(capabilities = {}) {
    const workspaceFolders = [{ uri: this.uri(""), name: "project" }];
    await this.connection.sendRequest("initialize", { processId: null, rootUri: null, workspaceFolders, capabilities });
    await this.connection.sendNotification("initialized", {});
    return this;
  }

  uri(path) {
    return pathToFileURL(join(this.folder, path)).href;
  }

  /** Puts text in a buffer, and gives the cursor. */
  type(marked, path = FILE) {
    const [uri, text] = [this.uri(path), marked.replace("‸", "")];
    const version = (this.buffers.get(path)?.version ?? 0) + 1;
    this.buffers.set(path, { version, text });
    if (version === 1) this.notify("didOpen", { textDocument: { uri, version, languageId: "typescript", text } });
    else this.notify("didChange", { textDocument: { uri, version }, contentChanges: [{ text }] });
    const lines = marked.split("‸")[0].split(/\r\n?|\n/);
    return { textDocument: { uri }, position: { line: lines.length - 1, character: lines.at(-1).length } };
  }

  closeBuffer(path = FILE) {
    this.buffers.delete(path);
    this.notify("didClose", { textDocument: { uri: this.uri(path) } });
  }

  notify(method, params) {
    void this.connection.sendNotification(`textDocument/${method}`, params);
  }

  ask(method, params) {
    return this.connection.sendRequest(`textDocument/${method}`, params);
  }

  async until(look) {
    for (;;) {
      const found = look();
      if (found) return found;
      await once(this.events, "message");
    }
  }

  published(path = FILE) {
    return this.received.filter(({ uri, diagnostics }) => diagnostics && uri === this.uri(path));
  }

  /** Waits until the file's diagnostics have exactly these codes. */
  shows(codes, path = FILE) {
    return this.until(() => {
      const diagnostics = this.published(path).at(-1)?.diagnostics;
      return diagnostics?.map(({ code }) => code).join() === codes.join() && diagnostics;
    });
  }

  /** Types the text, and gives the diagnostics for it. */
  async diagnose(text, path = FILE) {
    const earlier = this.published(path).length;
    this.type(text, path);
    const isCurrent = ({ version }) => version === this.buffers.get(path).version;
    return (await this.until(() => this.published(path).slice(earlier).find(isCurrent))).diagnostics;
  }

  async labels(marked, path = FILE) {
    return (await this.ask("completion", this.type(marked, path))).map(({ label }) => label);
  }

  /** The text after choosing a completion. */
  async completed(marked, label, path = FILE) {
    const items = await this.ask("completion", this.type(marked, path));
    return applyEdits(this.buffers.get(path).text, [items.find((item) => item.label === label).textEdit]);
  }

  async hover(marked, path = FILE) {
    return (await this.ask("hover", this.type(marked, path)))?.contents.value;
  }

  /** The text after each quick fix for the first diagnostic, by the fix's title. */
  async fixes(text, path = FILE) {
    const [{ range }] = await this.diagnose(text, path);
    const uri = this.uri(path);
    const actions = await this.ask("codeAction", { textDocument: { uri }, range, context: { diagnostics: [] } });
    return Object.fromEntries(actions.map(({ title, edit }) => [title, applyEdits(text, edit.changes[uri])]));
  }

  textAt({ start, end }, path = FILE) {
    return TextDocument.create("", "", 0, this.buffers.get(path).text).getText({ start, end });
  }

  async stop() {
    this.connection.dispose();
    if (this.server.exitCode === null && this.server.kill()) await once(this.server, "exit");
  }
}

/** An editor on a folder, or on a new one with these files. It is stopped when the test ends. */
export function openEditor(files, { capabilities, env } = {}) {
  const editor = new Editor(typeof files === "string" ? files : project(files), env);
  onTestFinished(() => editor.stop());
  return editor.initialize(capabilities);
}
