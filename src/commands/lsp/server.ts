// The language server's side of the protocol. The answers come from features/, and what they are about from workspace/.
import {
  type CodeAction,
  CodeActionKind,
  type Connection,
  createConnection,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  type InitializeResult,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type TextDocumentPositionParams,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { groupBy } from "../../core/order.js";
import { CONFIG_FILE } from "../../host/config/config.js";
import { packageVersion } from "../../host/package.js";
import { type Cursor, cursorAt } from "./cursor/cursor.js";
import { completion, TRIGGER_CHARACTERS } from "./features/completion.js";
import { definition } from "./features/definition.js";
import { DiagnosticsPublisher } from "./features/diagnostics.js";
import { hover } from "./features/hover.js";
import { quickFixes } from "./features/quick-fixes.js";
import { EditorFiles, pathOf } from "./workspace/editor-files.js";
import type { Project } from "./workspace/project.js";
import { Workspace } from "./workspace/workspace.js";

const WATCHED_FILES = ["**/*.{ts,cts,mts,tsx,js,cjs,mjs,jsx}", `**/{${CONFIG_FILE},package.json,tsconfig*.json}`];

class Server {
  private readonly documents = new TextDocuments(TextDocument);
  private readonly files = new EditorFiles();
  private readonly workspace: Workspace;
  private lastFault?: string;
  private broken: readonly Project[] = [];

  constructor(private readonly connection: Connection) {
    const publisher = new DiagnosticsPublisher(this.files, (params) => void connection.sendDiagnostics(params));
    this.workspace = new Workspace(this.files, {
      onReports: (reports, openPaths) => {
        publisher.publish(reports, openPaths);
        this.warnOfSettings([...reports.keys()]);
      },
      onFault: (error) => this.log(error),
    });
  }

  listen(): void {
    const { connection, documents, workspace } = this;
    connection.onInitialize((params) => this.initialize(params));
    connection.onShutdown(() => workspace.close());
    connection.onDidChangeWatchedFiles(({ changes }) =>
      workspace.filesChanged(changes.flatMap(({ uri }) => pathOf(uri) ?? [])),
    );
    documents.onDidOpen(() => workspace.lookForProjectsAgain());
    documents.onDidChangeContent(({ document }) => this.setBuffer(document.uri, document));
    documents.onDidClose(({ document }) => this.setBuffer(document.uri, undefined));
    connection.onCompletion(
      async (at) => (await this.atCursor(at, (cursor) => completion(cursor, at.context?.triggerCharacter))) ?? [],
    );
    connection.onHover((at) => this.atCursor(at, hover));
    connection.onDefinition((at) => this.atCursor(at, definition));
    connection.onCodeAction(async ({ textDocument: { uri }, range }) => {
      const { path, projects, checkVersion } = await this.documentAt(uri);
      const actions: CodeAction[] = [];
      for (const project of projects)
        actions.push(...(await quickFixes(project, await workspace.reportOn(project), this.files, path, range)));
      checkVersion();
      return [...groupBy(actions, ({ edit }) => JSON.stringify(edit)).values()].map(([first]) => first);
    });
    documents.listen(connection);
    connection.listen();
  }

  private initialize({ workspaceFolders, rootUri, capabilities }: InitializeParams): InitializeResult {
    const { connection } = this;
    let folders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    const setFolders = (uris: string[]): void => {
      this.files.setFolders((folders = uris));
      this.workspace.foldersChanged();
    };
    connection.onInitialized(() => {
      setFolders(folders);
      if (capabilities.workspace?.workspaceFolders)
        connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
          setFolders([
            ...folders.filter((uri) => !removed.some((each) => each.uri === uri)),
            ...added.map(({ uri }) => uri),
          ]),
        );
      // The server watches the files itself. The editor's events help where the system gives none, as on some mounts.
      if (capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration)
        connection.client
          .register(DidChangeWatchedFilesNotification.type, {
            watchers: WATCHED_FILES.map((globPattern) => ({ globPattern })),
          })
          .catch((error: unknown) => this.log(error));
    });
    return {
      serverInfo: { name: "crdgen", version: packageVersion() },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
        completionProvider: { triggerCharacters: TRIGGER_CHARACTERS },
        hoverProvider: true,
        definitionProvider: true,
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  }

  private setBuffer(uri: string, document: TextDocument | undefined): void {
    const path = pathOf(uri);
    if (path === undefined) return;
    this.files.setBuffer(path, document);
    this.workspace.bufferChanged(path);
  }

  /** `checkVersion` ends a request whose text has been edited since it came. */
  private async documentAt(uri: string): Promise<{ path: string; projects: Project[]; checkVersion: () => void }> {
    const path = pathOf(uri) ?? "";
    const version = this.files.versionOf(path);
    const checkVersion = (): void => {
      if (this.files.versionOf(path) !== version)
        throw new ResponseError(LSPErrorCodes.ContentModified, "The text has changed.");
    };
    return { path, projects: await this.workspace.projectsOf(path), checkVersion };
  }

  private async atCursor<Answer>(
    { textDocument, position }: TextDocumentPositionParams,
    answer: (cursor: Cursor) => Answer,
  ): Promise<Answer | null> {
    const { path, projects, checkVersion } = await this.documentAt(textDocument.uri);
    const [project] = projects;
    const cursor = project && path !== project.settingsPath && (await cursorAt(project, this.files, path, position));
    checkVersion();
    return cursor ? answer(cursor) : null;
  }

  /** Many editors show the diagnostics of open files only, and these ones stop all others. */
  private warnOfSettings(projects: readonly Project[]): void {
    const before = this.broken;
    this.broken = projects.filter(({ settingsErrors }) => settingsErrors.length > 0);
    for (const { settingsPath, settingsErrors } of this.broken.filter((project) => !before.includes(project))) {
      if (this.files.versionOf(settingsPath) !== undefined) continue;
      const message = `crdgen checks nothing until ${settingsPath} is corrected. ${settingsErrors[0]?.message}`;
      void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
    }
  }

  /** A fault that each edit brings on is logged once. */
  private log(error: unknown): void {
    const text = (error instanceof Error && error.stack) || String(error);
    if (text !== this.lastFault) this.connection.console.error((this.lastFault = text));
  }
}

/** Serves until the editor says to exit or closes the input. The protocol's library then ends the process. */
export function serve(input: NodeJS.ReadableStream, output: NodeJS.WritableStream): void {
  new Server(createConnection(input, output)).listen();
}
