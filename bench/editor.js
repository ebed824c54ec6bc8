// From an edit in a buffer until `crdgen lsp` has sent its diagnostics, and the server's memory over many edits.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { globSync } from "tinyglobby";
import { createMessageConnection } from "vscode-languageserver/node";
import { CLI, env, measure } from "./measure.js";

const HEAP = fileURLToPath(new URL("heap.cjs", import.meta.url));
const EDITS = 1000;
const HEAP_SAMPLES = 4;

/** Each gives a text that no earlier edit gave. */
const EDITS_BY_NAME = {
  "a description": (text, count) => text.replace(/(\/\*\*[\s*]*)(?=[A-Za-z])/, `$1Edit ${count}. `),
  "a misspelt tag": (text, count) =>
    text.replace(/^(?= +\w+\??: string;)|(?=spec: \{)/m, `/** @maxLenght ${count} */\n`),
};

export async function benchEditor(rounds, cwd, show) {
  const args = ["--expose-gc", "--require", HEAP, CLI, "lsp", "--stdio"];
  const server = spawn(process.execPath, args, { cwd, env, stdio: ["pipe", "pipe", "inherit", "ipc"] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const verdicts = new EventEmitter();
  connection.onNotification("textDocument/publishDiagnostics", ({ uri, version }) =>
    verdicts.emit(`${uri} ${version}`),
  );
  connection.listen();
  let version = 0;

  async function open(path) {
    const [uri, text] = [pathToFileURL(path).href, readFileSync(path, "utf8")];
    const send = async (method, params) => {
      const start = performance.now();
      void connection.sendNotification(`textDocument/${method}`, params);
      await once(verdicts, `${uri} ${version}`);
      return { milliseconds: performance.now() - start, mebibytes: 0 };
    };
    await send("didOpen", { textDocument: { uri, version: ++version, languageId: "typescript", text } });
    const edit = (change) =>
      send("didChange", {
        textDocument: { uri, version: ++version },
        contentChanges: [{ text: change(text, version) }],
      });
    return { name: `${basename(path)} (${text.split("\n").length} lines)`, edit };
  }

  try {
    await connection.sendRequest("initialize", { processId: null, rootUri: pathToFileURL(cwd).href, capabilities: {} });
    await connection.sendNotification("initialized", {});
    const bySize = globSync("api/**/*.ts", { cwd, absolute: true })
      .filter((path) => /extends Resource|:object:root/.test(readFileSync(path, "utf8")))
      .sort((a, b) => readFileSync(a).length - readFileSync(b).length);
    const usual = await open(bySize[Math.floor((bySize.length - 1) / 2)]);
    const largest = bySize.length > 1 ? [await open(bySize.at(-1))] : [];
    const [files, changes] = [[usual, ...largest], Object.values(EDITS_BY_NAME)];

    const heaps = [];
    for (let count = 1; count <= EDITS; count++) {
      await (count % 10 < 2 ? files.at(-1) : usual).edit(changes[count % changes.length]);
      if (count % (EDITS / HEAP_SAMPLES) > 0) continue;
      server.send("heap");
      heaps.push(((await once(server, "message"))[0] / 2 ** 20).toFixed(0));
    }
    console.log(`| \`lsp\`, the heap after each ${EDITS / HEAP_SAMPLES} edits | | | ${heaps.join(", ")} MiB |`);
    for (const { name, edit } of files) {
      for (const [what, change] of Object.entries(EDITS_BY_NAME))
        show(`\`lsp\`, ${what} in ${name}`, await measure(rounds, () => edit(change)));
      await edit((text) => text);
    }
  } finally {
    connection.dispose();
    server.kill();
    await once(server, "exit");
  }
}
