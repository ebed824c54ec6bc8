// What a tsconfig.json says about where imports lead, and about which files it includes.
import { shownPath } from "../../../core/file-path.js";
import { dirname, isWithin, join, resolve } from "../../../core/portable-path.js";
import { type TS, ts } from "../compiler.js";

/** A project's declaration files in `output` are built from its sources in `source`. */
export interface BuildFolders {
  readonly source: string;
  readonly output: string;
}

export interface Tsconfig {
  /** The most lenient resolution, with the project's paths: with or without an extension, and through `exports`. */
  readonly lenient: TS.CompilerOptions;
  /** The project's own kind of resolution, if it states one. It decides which conditions of `exports` hold. */
  readonly stated?: TS.CompilerOptions;
  /** The tsconfig.json files of the projects that it references. */
  readonly references: readonly string[];
  /** More than one if it leaves `rootDir` to the compiler, and none if it builds in place. */
  readonly folders: readonly BuildFolders[];
  /** Whether its `files` or `include` name a file in this folder, or could. */
  readonly covers: (folder: string) => boolean;
  /** Its `files`, and the folders that its `include` leads into. */
  readonly included: readonly string[];
  /** Why the file could not be read whole. It matters only if an import then fails. */
  readonly error?: string;
}

const LENIENT = { module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };
const PATH_OPTIONS = ["baseUrl", "paths", "pathsBasePath", "rootDirs", "moduleSuffixes", "customConditions"];
const MODE_OPTIONS = ["module", "moduleResolution", "resolvePackageJsonExports", "resolvePackageJsonImports"];
const NO_INPUTS_FOUND = 18003;

export const NO_TSCONFIG: Tsconfig = {
  lenient: LENIENT,
  references: [],
  folders: [],
  covers: () => false,
  included: [],
};

function covers({ fileNames, wildcardDirectories = {} }: TS.ParsedCommandLine, folder: string): boolean {
  return (
    fileNames.some((file) => resolve(dirname(file)) === folder) ||
    Object.entries(wildcardDirectories).some(([included, isRecursive]) =>
      isRecursive ? isWithin(resolve(included), folder) : resolve(included) === folder,
    )
  );
}

export function commonFolder([first, ...others]: readonly string[]): string[] {
  if (first === undefined) return [];
  const holdsAll = dirname(first) === first || others.every((each) => isWithin(first, each));
  return holdsAll ? [first] : commonFolder([dirname(first), ...others]);
}

/** Without `rootDir`, TypeScript 6 takes the project's folder. Earlier releases take the one that holds all inputs. */
function buildFolders(parsed: TS.ParsedCommandLine, project: string): BuildFolders[] {
  const { fileNames, wildcardDirectories = {}, options } = parsed;
  const { rootDir = options.composite ? project : undefined, outDir, declarationDir: output = outDir } = options;
  if (output === undefined) return [];
  const inputs = [...fileNames.map((file) => dirname(file)), ...Object.keys(wildcardDirectories)];
  const roots = rootDir
    ? [rootDir]
    : [...commonFolder(inputs.map((each) => resolve(each))), project, join(project, "src")];
  return roots.map((source) => ({ source: resolve(source), output: resolve(output) }));
}

/** Under Node's rules, a file's format decides whether it gets a package's `import` or its `require` export. */
export function followsNode({ module = ts.ModuleKind.ESNext }: TS.CompilerOptions): boolean {
  return module >= ts.ModuleKind.Node16 && module <= ts.ModuleKind.NodeNext;
}

export type ConfigFiles = Omit<TS.ParseConfigFileHost, "readDirectory" | "onUnRecoverableConfigFileDiagnostic">;

export function readTsconfig(path: string, files: ConfigFiles): Tsconfig {
  const errors: TS.Diagnostic[] = [];
  const host = { ...files, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic: errors.push.bind(errors) };
  const parsed = ts.getParsedCommandLineOfConfigFile(path, {}, host);
  if (parsed) errors.push(...ts.getConfigFileParsingDiagnostics(parsed));
  const error = errors.find(({ code }) => code !== NO_INPUTS_FOUND);
  const options = parsed?.options ?? {};
  const only = (names: readonly string[]): TS.CompilerOptions =>
    Object.fromEntries(names.flatMap((name) => (options[name] === undefined ? [] : [[name, options[name]]])));
  const shown = shownPath(files.getCurrentDirectory(), path);
  return {
    lenient: { ...LENIENT, ...only(PATH_OPTIONS) },
    stated: Object.keys(only(MODE_OPTIONS)).length > 0 ? only([...PATH_OPTIONS, ...MODE_OPTIONS]) : undefined,
    references: parsed?.projectReferences?.map((each) => ts.resolveProjectReferencePath(each)) ?? [],
    folders: parsed ? buildFolders(parsed, resolve(dirname(path))) : [],
    covers: (folder) => parsed !== undefined && covers(parsed, resolve(folder)),
    included: parsed
      ? [...parsed.fileNames, ...Object.keys(parsed.wildcardDirectories ?? {})].map((each) => resolve(each))
      : [],
    error: error && `Correct ${shown}: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`,
  };
}
