import { attempt, type Diagnostic, diagnostic, DiagnosticError } from "../../../core/diagnostic.js";
import { shownPath } from "../../../core/file-path.js";
import type { Host } from "../../../core/host.js";
import { AUTHOR_TYPES } from "../../../core/installation.js";
import type { Location } from "../../../core/location.js";
import { syntaxErrorsOf, type TS, ts } from "../compiler.js";

export function isAuthorType(node: TS.Node): boolean {
  return node.getSourceFile().fileName === AUTHOR_TYPES;
}

/** Whether a file belongs to an installed package, not to the user. */
export function isPackageFile(path: string): boolean {
  return path.includes("/node_modules/") || path === AUTHOR_TYPES;
}

/** The files of one run. Each is parsed once, when first needed, so a declaration has one identity. */
export class SourceSet {
  private readonly parsed = new Map<string, TS.SourceFile | Diagnostic>();
  private readonly shownPaths = new Map<TS.SourceFile, string>();
  private readonly reached = new Set<string>();

  constructor(
    readonly host: Host,
    private readonly diagnostics: Diagnostic[],
    private readonly syntax: { sourceFile(host: Host, path: string): TS.SourceFile },
  ) {}

  /** The paths of the files that the run has looked at. */
  paths(): string[] {
    return [...this.parsed.keys()];
  }

  /** Parses a file without reporting its errors, for it may be one that no kind uses. */
  peek(path: string): TS.SourceFile | undefined {
    const file = this.load(path);
    return "code" in file ? undefined : file;
  }

  /** Parses a file that the run depends on, and reports its errors once. */
  read(path: string): TS.SourceFile | undefined {
    const file = this.load(path);
    if (!this.reached.has(path)) this.diagnostics.push(...("code" in file ? [file] : this.syntaxErrors(file)));
    this.reached.add(path);
    return "code" in file ? undefined : file;
  }

  /** False for the standard library and for source text that the parser makes up. */
  has(node: TS.Node): boolean {
    return this.shownPaths.has(node.getSourceFile());
  }

  /** The text that a node covers; for a declaration, its name. */
  locate(node: TS.Node): Location {
    const file = node.getSourceFile();
    const shown = ts.getNameOfDeclaration(node as TS.Declaration) ?? node;
    return this.locateRange(file, shown.getStart(file), shown.end);
  }

  locateRange(file: TS.SourceFile, start: number, end: number): Location {
    const first = file.getLineAndCharacterOfPosition(start);
    const last = file.getLineAndCharacterOfPosition(end);
    return {
      file: this.shownPaths.get(file) ?? file.fileName,
      line: first.line + 1,
      column: first.character + 1,
      endLine: last.line + 1,
      endColumn: last.character + 1,
    };
  }

  private load(path: string): TS.SourceFile | Diagnostic {
    const known = this.parsed.get(path);
    if (known) return known;
    const errors: Diagnostic[] = [];
    const file = attempt(errors, () => this.parse(path)) ?? (errors[0] as Diagnostic);
    this.parsed.set(path, file);
    return file;
  }

  private parse(path: string): TS.SourceFile {
    const shown = shownPath(this.host.cwd, path);
    try {
      const file = this.syntax.sourceFile(this.host, path);
      this.shownPaths.set(file, shown);
      return file;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new DiagnosticError("limit-exceeded", {
        message: `${shown} nests too deeply to be parsed.`,
        at: { file: shown },
      });
    }
  }

  /** Only the first error on a line is kept, since the others follow from it. */
  private syntaxErrors(file: TS.SourceFile): Diagnostic[] {
    const errors = syntaxErrorsOf(file).map(({ messageText, start, length }) =>
      diagnostic("syntax-error", {
        message: ts.flattenDiagnosticMessageText(messageText, " "),
        at: this.locateRange(file, start, start + length),
      }),
    );
    return errors.filter(({ line }, index) => line !== errors[index - 1]?.line);
  }
}
