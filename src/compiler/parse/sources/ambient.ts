// Declarations that apply without being imported by name: globals, and augmentations of another module.
import { dirname, resolve } from "../../../core/portable-path.js";
import { nameOf, type TS, ts } from "../compiler.js";
import { isClientNodeFile } from "../kubernetes/packages.js";
import { sourcesIn } from "./find-sources.js";
import type { ModuleResolver } from "./module-resolver.js";
import { declarationsIn, isAmbientBlock } from "./name-table.js";
import { isPackageFile, type SourceSet } from "./source-set.js";

const INLINE_IMPORT = /\b(?:import|require)\s*\(\s*["']([^"'\n]+)["']/g;

/** What a file declares for other files: all of a script, and the ambient blocks of a module. */
export function ambientStatements(file: TS.SourceFile): readonly TS.Node[] {
  return ts.isExternalModule(file) ? file.statements.filter(isAmbientBlock) : file.statements;
}

export function isAmbient(declaration: TS.Node): boolean {
  return (
    !ts.isExternalModule(declaration.getSourceFile()) || ts.findAncestor(declaration, isAmbientBlock) !== undefined
  );
}

function namesIn(statement: TS.Node): string[] {
  const body = ts.isModuleDeclaration(statement) && isAmbientBlock(statement) ? statement.body : undefined;
  return body && ts.isModuleBlock(body) ? body.statements.flatMap(namesIn) : declarationsIn(statement).map(nameOf);
}

export class AmbientDeclarations {
  private readonly imports = new Map<TS.SourceFile, readonly string[]>();
  private foundFiles: readonly TS.SourceFile[] | undefined;
  private foundNames: ReadonlySet<string> | undefined;

  constructor(
    readonly inputs: readonly string[],
    private readonly sources: SourceSet,
    private readonly modules: ModuleResolver,
  ) {}

  /** The inputs, and the files beside them that have ambient declarations, which hold for their whole folder. */
  roots(): string[] {
    const folders = new Set(this.inputs.map((path) => dirname(path)));
    return [...new Set([...this.inputs, ...[...folders].flatMap((folder) => this.filesIn(folder))])];
  }

  /** The sources in a folder that have ambient declarations. */
  filesIn(folder: string): string[] {
    return sourcesIn(this.sources.host, folder).filter((path) => {
      const file = this.sources.peek(path);
      return file !== undefined && ambientStatements(file).length > 0;
    });
  }

  /** The names that the user's files declare ambiently. Only the checker can say what one of these means. */
  names(): ReadonlySet<string> {
    return (this.foundNames ??= new Set(this.ownFiles().flatMap(ambientStatements).flatMap(namesIn)));
  }

  /** The user's files that have ambient declarations, and the files of packages that the user's files import. */
  surroundings(): [ambientFiles: string[], packageFiles: string[]] {
    const own = this.ownFiles();
    return [
      own.filter((file) => ambientStatements(file).length > 0).map(({ fileName }) => fileName),
      [...new Set(own.flatMap((file) => this.importsOf(file)))].filter(isPackageFile),
    ];
  }

  private ownFiles(): readonly TS.SourceFile[] {
    return (this.foundFiles ??= [...this.importedBy(this.roots(), (path) => !isPackageFile(path))]);
  }

  /** These files, and all that their imports lead to. */
  importedBy(paths: readonly string[], enters = (path: string) => !isClientNodeFile(path)): Set<TS.SourceFile> {
    const files = new Set(paths.flatMap((path) => this.sources.peek(path) ?? []));
    for (const file of files) {
      for (const path of this.importsOf(file).filter(enters)) {
        const imported = this.sources.peek(path);
        if (imported) files.add(imported);
      }
    }
    return files;
  }

  private importsOf(file: TS.SourceFile): readonly string[] {
    const known = this.imports.get(file);
    if (known) return known;
    const declared = file.statements.flatMap((each) => {
      const module = ts.isImportDeclaration(each) || ts.isExportDeclaration(each) ? each.moduleSpecifier : undefined;
      return module && ts.isStringLiteral(module) ? [module.text] : [];
    });
    const inline = [...file.text.matchAll(INLINE_IMPORT)].map(([, specifier = ""]) => specifier);
    const paths = [
      ...[...declared, ...inline].flatMap((specifier) => this.modules.resolve(specifier, file.fileName) ?? []),
      ...file.referencedFiles.map(({ fileName }) => resolve(dirname(file.fileName), fileName)),
    ];
    this.imports.set(file, paths);
    return paths;
  }
}
