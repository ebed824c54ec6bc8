// Turns the projects' reports into the editor's diagnostics, and sends those that have changed.
import { statSync } from "node:fs";
import {
  type Diagnostic as EditorDiagnostic,
  DiagnosticSeverity,
  type PublishDiagnosticsParams,
} from "vscode-languageserver";
import type { Severity } from "../../../core/catalogue/entry.js";
import { type Diagnostic, messageBeforeFix } from "../../../core/diagnostic.js";
import { remembered } from "../../../core/memoize.js";
import { resolve } from "../../../core/portable-path.js";
import { orNothing } from "../../../host/disk-host.js";
import { linkToCode } from "../manual.js";
import type { EditorFiles } from "../workspace/editor-files.js";
import type { Project, ProjectReport } from "../workspace/project.js";

const SEVERITIES: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

export interface ShownDiagnostic {
  /** The file that it is shown in. */
  readonly path: string;
  readonly found: Diagnostic;
  readonly shown: EditorDiagnostic;
}

/** One that is about no file, such as a missing folder, is shown on the settings. */
function pathFor({ file, line }: Diagnostic, { folder, settingsPath }: Project): string {
  if (file === undefined) return settingsPath;
  const path = resolve(folder, file);
  return line !== undefined || orNothing(() => statSync(path).isFile()) ? path : settingsPath;
}

export function shownDiagnostics(project: Project, report: ProjectReport, files: EditorFiles): ShownDiagnostic[] {
  const show = (found: Diagnostic, severity: DiagnosticSeverity): ShownDiagnostic => {
    const { code, fix, detail, related } = found;
    const path = pathFor(found, project);
    const source = files.textOf(path);
    const shown = {
      range: source.rangeOf(source.spanOf(found)),
      severity,
      source: "crdgen",
      code,
      codeDescription: { href: linkToCode(code) },
      message: [messageBeforeFix(found), fix, ...(detail ? [detail] : [])].join("\n"),
      relatedInformation: related?.map((at) => ({ location: files.locate(project.folder, at), message: at.message })),
    };
    return { path, found, shown };
  };
  return [
    ...report.diagnostics.map((each) => show(each, SEVERITIES[each.severity])),
    ...report.hints.map((each) => show(each, DiagnosticSeverity.Hint)),
  ];
}

export class DiagnosticsPublisher {
  /** The JSON of the last message about each file that has diagnostics or is open, by its URI. */
  private sent = new Map<string, string>();

  constructor(
    private readonly files: EditorFiles,
    private readonly send: (params: PublishDiagnosticsParams) => void,
  ) {}

  /** Each of `openPaths` gets a verdict on each version of its text, even an empty one. */
  publish(reports: ReadonlyMap<Project, ProjectReport>, openPaths: readonly string[]): void {
    // Two projects that read one file may say the same of it.
    const byPath = new Map(openPaths.map((path) => [path, new Map<string, EditorDiagnostic>()]));
    for (const [project, report] of reports) {
      for (const { path, shown } of shownDiagnostics(project, report, this.files))
        remembered(byPath, path, () => new Map()).set(JSON.stringify(shown), shown);
    }
    const messages = [...byPath].map(([path, distinct]) => ({
      uri: this.files.uriOf(path),
      version: this.files.versionOf(path),
      diagnostics: [...distinct.values()],
    }));
    const before = this.sent;
    this.sent = new Map(messages.map((message) => [message.uri, JSON.stringify(message)]));
    // These go first, because an editor may take two spellings of a URI for one file.
    for (const uri of before.keys()) if (!this.sent.has(uri)) this.send({ uri, diagnostics: [] });
    for (const message of messages) if (before.get(message.uri) !== this.sent.get(message.uri)) this.send(message);
  }
}
