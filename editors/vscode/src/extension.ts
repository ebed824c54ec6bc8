// Starts one language server for each folder of the workspace that has a crdgen.yaml. The manifest keeps this code from
// running in an untrusted workspace.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { commands, type ExtensionContext, RelativePattern, window, workspace, type WorkspaceFolder } from "vscode";
import { LanguageClient, type ServerOptions, TransportKind } from "vscode-languageclient/node";

const SETTINGS = "**/crdgen.yaml";
const SCRIPTS = "**/*.{ts,cts,mts,tsx,js,cjs,mjs,jsx}";

let clients: LanguageClient[] = [];
/** Restarts take turns, so that none leaves a server behind. */
let lastRestart = Promise.resolve();

function crdgenSeenFrom(settingsFile: string): string | undefined {
  try {
    return join(dirname(createRequire(settingsFile).resolve("crdgen/package.json")), "bin", "crdgen.js");
  } catch {
    return undefined;
  }
}

/** The client adds `--stdio`. */
function serverFor(folder: WorkspaceFolder, settingsFiles: readonly string[]): ServerOptions | undefined {
  const shared = { transport: TransportKind.stdio, options: { cwd: folder.uri.fsPath } };
  const [command, ...args] = workspace.getConfiguration("crdgen", folder).get<string[]>("command", []);
  if (command !== undefined) return { ...shared, command, args: [...args, "lsp"] };
  const module = settingsFiles.map(crdgenSeenFrom).find((path) => path !== undefined);
  return module === undefined ? undefined : { ...shared, module, args: ["lsp"] };
}

async function startIn(folder: WorkspaceFolder): Promise<void> {
  const found = await workspace.findFiles(new RelativePattern(folder, SETTINGS), "**/node_modules/**");
  if (found.length === 0) return;
  const topFirst = found.map(({ fsPath }) => fsPath).sort((a, b) => a.length - b.length);
  const server = serverFor(folder, topFirst);
  if (!server) {
    void window.showWarningMessage(
      `crdgen is not installed in ${folder.name}. Install it, and run "crdgen: Restart the server".`,
    );
    return;
  }
  const baseUri = folder.uri.toString();
  const documentSelector = [SETTINGS, SCRIPTS].map((pattern) => ({ scheme: "file", pattern: { baseUri, pattern } }));
  const client = new LanguageClient("crdgen", "crdgen", server, { documentSelector, workspaceFolder: folder });
  clients.push(client);
  await client.start();
}

export async function deactivate(): Promise<void> {
  const running = clients;
  clients = [];
  await Promise.allSettled(running.map((client) => client.dispose()));
}

/** A client that fails to start tells the user itself. */
function restart(): Promise<void> {
  return (lastRestart = lastRestart.then(async () => {
    await deactivate();
    await Promise.allSettled((workspace.workspaceFolders ?? []).map(startIn));
  }));
}

export function activate({ subscriptions }: ExtensionContext): Promise<void> {
  subscriptions.push(
    commands.registerCommand("crdgen.restart", restart),
    workspace.onDidChangeWorkspaceFolders(restart),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("crdgen.command") && restart()),
  );
  return restart();
}
