// The program behind the checker. It is never created for an API whose types can all be read from syntax.
import { AUTHOR_TYPES, requireNow } from "../../../core/installation.js";
import { compareText } from "../../../core/order.js";
import { createProgram, parseSource, type TS, ts } from "../compiler.js";
import { neededImports } from "../kubernetes/needed-imports.js";
import type { AmbientDeclarations } from "./ambient.js";
import type { ModuleResolver } from "./module-resolver.js";
import type { SourceSet } from "./source-set.js";

const LIBRARY_FOLDER = "/typescript-library/";

// Fixed, so that the user's tsconfig.json cannot change what a type means.
const OPTIONS: TS.CompilerOptions = {
  strict: true,
  noLib: true,
  types: [],
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
  jsx: ts.JsxEmit.Preserve,
  // Where the checker itself picks among a union's members, the pick does not depend on what it has seen before.
  stableTypeOrdering: true,
};

// Syntax for the types that the parser puts together, so that the checker can be asked about them too.
const OPERATORS = `export {};
  type Both<A, B> = A & B;
  type Either<A, B> = A | B;
  type Indexed<A, B extends keyof A> = A[B];
  type Identical<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? "yes" : "no";`;

export type Operator = "Both" | "Either" | "Indexed" | "Identical";

export function isLibraryNode(node: TS.Node): boolean {
  return node.getSourceFile().fileName.startsWith(LIBRARY_FOLDER);
}

/** No checker changes a file, so the programs of one process share these, as an editor's do. */
let library: readonly TS.SourceFile[] | undefined;

/** All of ECMAScript, and neither a browser's globals nor Node's. */
function parseLibrary(): TS.SourceFile[] {
  const { getLibFiles } = requireNow("@ts-morph/common") as { getLibFiles: () => { fileName: string; text: string }[] };
  return getLibFiles()
    .filter(({ fileName }) => /^lib\.(es|decorators)/.test(fileName) && !/\.(full|es6)\./.test(fileName))
    .sort((a, b) => Number(b.fileName === "lib.es5.d.ts") - Number(a.fileName === "lib.es5.d.ts"))
    .map(({ fileName, text }) => parseSource(LIBRARY_FOLDER + fileName, text));
}

/** The checker lists a symbol's declarations in the order in which it met their files. */
export function sortedDeclarations(symbol: TS.Symbol | undefined): TS.Declaration[] {
  return (symbol?.declarations ?? []).toSorted(
    (a, b) =>
      Number(isLibraryNode(b)) - Number(isLibraryNode(a)) ||
      compareText(a.getSourceFile().fileName, b.getSourceFile().fileName) ||
      a.pos - b.pos,
  );
}

/** Starts the checker when it is first asked for. */
export class Program {
  private readonly operators = parseSource("/crdgen-operators.ts", OPERATORS);
  private started: TS.Program | undefined;

  constructor(
    private readonly ambient: AmbientDeclarations,
    private readonly sources: SourceSet,
    private readonly modules: ModuleResolver,
  ) {}

  get checker(): TS.TypeChecker {
    return this.program.getTypeChecker();
  }

  get hasStarted(): boolean {
    return this.started !== undefined;
  }

  /** The user's and the packages' files that the checker reads. */
  files(): TS.SourceFile[] {
    return this.program.getSourceFiles().filter((file) => this.sources.has(file));
  }

  operator(name: Operator): TS.TypeAliasDeclaration {
    const aliases = this.operators.statements.filter(ts.isTypeAliasDeclaration);
    return aliases.find((each) => each.name.text === name) as TS.TypeAliasDeclaration;
  }

  /** The declarations of what a name means, behind any imports and aliases. */
  declarationsOf(name: TS.Node): TS.Declaration[] {
    const file = name.getSourceFile();
    if (this.program.getSourceFile(file.fileName) !== file) return [];
    const { checker } = this;
    const isShorthand = ts.isShorthandPropertyAssignment(name.parent);
    return this.behind(
      isShorthand ? checker.getShorthandAssignmentValueSymbol(name.parent) : checker.getSymbolAtLocation(name),
    );
  }

  /** The declarations of a symbol, or of the one that it is an alias of. */
  behind(symbol: TS.Symbol | undefined): TS.Declaration[] {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
    return sortedDeclarations(target && this.checker.getMergedSymbol(target));
  }

  private get program(): TS.Program {
    return (this.started ??= this.create());
  }

  private create(): TS.Program {
    const { sources, modules } = this;
    const roots = this.ambient.roots();
    const inMemory = new Map([...(library ??= parseLibrary()), this.operators].map((file) => [file.fileName, file]));
    const isNeeded = neededImports(roots, this.ambient);
    const host: TS.CompilerHost = {
      getSourceFile: (path) => inMemory.get(path) ?? sources.peek(path),
      resolveModuleNameLiterals: (literals, importer) =>
        literals.map((literal) => {
          const resolvedFileName = isNeeded(literal) ? modules.resolve(literal.text, importer) : undefined;
          return { resolvedModule: resolvedFileName ? { resolvedFileName, extension: ts.Extension.Ts } : undefined };
        }),
      resolveTypeReferenceDirectiveReferences: (references) =>
        references.map(() => ({ resolvedTypeReferenceDirective: undefined })),
      fileExists: (path) => sources.host.kindOf(path) === "file",
      readFile: (path) => sources.host.readLeniently(path),
      writeFile: () => undefined,
      getDefaultLibFileName: () => LIBRARY_FOLDER,
      getCurrentDirectory: () => sources.host.cwd,
      getCanonicalFileName: (path) => path,
      useCaseSensitiveFileNames: () => true,
      getNewLine: () => "\n",
    };
    return createProgram([...inMemory.keys(), AUTHOR_TYPES, ...roots], OPTIONS, host);
  }
}
