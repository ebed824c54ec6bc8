// The one program behind the checker. It is created only when a computed type or a global name needs it.
import { requireNow } from "../../../core/installation.js";
import { parseSource, type TS, ts } from "../compiler.js";
import { neededImports } from "../kubernetes/needed-imports.js";
import type { ModuleResolver } from "./module-resolver.js";
import type { SourceSet } from "./source-set.js";

// ES5 has the utility types. The collections are there because conditional types often test for them.
const LIBRARY = ["lib.es5.d.ts", "lib.es2015.collection.d.ts"];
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
};

export function isLibraryNode(node: TS.Node): boolean {
  return node.getSourceFile().fileName.startsWith(LIBRARY_FOLDER);
}

function libraryFiles(): TS.SourceFile[] {
  const { getLibFiles } = requireNow("@ts-morph/common") as { getLibFiles: () => { fileName: string; text: string }[] };
  return getLibFiles()
    .filter(({ fileName }) => LIBRARY.includes(fileName))
    .map(({ fileName, text }) => parseSource(LIBRARY_FOLDER + fileName, text));
}

/** `inputs` reach the compiler in the order given. `extra` is a file that is not on disk. */
export function createChecker(
  inputs: readonly string[],
  extra: TS.SourceFile,
  sources: SourceSet,
  modules: ModuleResolver,
): TS.TypeChecker {
  const inMemory = new Map([...libraryFiles(), extra].map((file) => [file.fileName, file]));
  const isNeeded = neededImports(inputs, sources, modules);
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
  return ts.createProgram([...inMemory.keys(), ...inputs], OPTIONS, host).getTypeChecker();
}
