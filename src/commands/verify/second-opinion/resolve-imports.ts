// Resolves an import as an editor does: by the nearest tsconfig.json, and to the sources of a referenced project.
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import type { ts as TS } from "ts-morph";
import type { Host } from "../../../core/host.js";
import { AUTHOR_TYPES } from "../../../core/installation.js";
import { isClientCode } from "./kubernetes-packages.js";
import { ts } from "./ts-morph.js";

/** For a project without a tsconfig.json, and for an import that the project's own settings do not find. */
const LENIENT = { module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };

const DECLARATION_FILE = /\.d\.([cm]?ts)$/;

interface BuildFolders {
  readonly sources: string;
  readonly declarations: string;
}

interface Settings {
  readonly options: TS.CompilerOptions;
  /** The project itself, and then those that it references. */
  readonly projects: readonly TS.ParsedCommandLine[];
  readonly referenced: readonly BuildFolders[];
}

function readConfig(host: Host, path: string): TS.ParsedCommandLine | undefined {
  return ts.getParsedCommandLineOfConfigFile(path, undefined, {
    fileExists: (file) => host.kindOf(file) === "file",
    readFile: (file) => host.readLeniently(file),
    readDirectory: () => [],
    getCurrentDirectory: () => host.cwd,
    useCaseSensitiveFileNames: true,
    onUnRecoverableConfigFileDiagnostic: () => undefined,
  });
}

function readSettings(host: Host, path: string): Settings {
  const configs = new Map([[path, readConfig(host, path)]]);
  for (const config of configs.values()) {
    for (const file of (config?.projectReferences ?? []).map((each) =>
      realPathOf(host, ts.resolveProjectReferencePath(each)),
    ))
      if (!configs.has(file)) configs.set(file, readConfig(host, file));
  }
  const referenced = [...configs].slice(1).map(([file, config]) => {
    const { rootDir = dirname(file), outDir = rootDir, declarationDir = outDir } = config?.options ?? {};
    return { sources: rootDir, declarations: declarationDir };
  });
  const projects = [...configs.values()].filter((config) => config !== undefined);
  return { options: configs.get(path)?.options ?? LENIENT, projects, referenced };
}

function isInside(folder: string, path: string): boolean {
  const inside = relative(folder, path);
  return !inside.startsWith("..") && !isAbsolute(inside);
}

/** The options of the first project that has files in the folder, and then those of the nearest tsconfig.json. */
function optionsIn(folder: string, { options, projects }: Settings): TS.CompilerOptions[] {
  const owner = projects.find(({ fileNames, wildcardDirectories = {} }) =>
    [
      ...fileNames.map((file) => [dirname(file), ts.WatchDirectoryFlags.None] as const),
      ...Object.entries(wildcardDirectories),
    ].some(([each, depth]) =>
      depth === ts.WatchDirectoryFlags.Recursive ? isInside(each, folder) : relative(each, folder) === "",
    ),
  );
  return [...new Set([owner?.options ?? options, options])].flatMap((each) => [each, { ...each, ...LENIENT }]);
}

/** Also resolves the links on the way to a file that has not been built yet. */
function realPathOf(host: Host, path: string): string {
  if (host.kindOf(path)) return host.realPath(path);
  return dirname(path) === path ? path : join(realPathOf(host, dirname(path)), basename(path));
}

/** The source from which a referenced project builds this declaration file. */
function sourceOf(host: Host, { referenced }: Settings, path: string): string | undefined {
  if (referenced.length === 0 || !DECLARATION_FILE.test(path)) return undefined;
  const real = realPathOf(host, path);
  return referenced
    .filter(({ declarations }) => isInside(declarations, real))
    .map(({ sources, declarations }) => join(sources, relative(declarations, real).replace(DECLARATION_FILE, ".$1")))
    .flatMap((source) => [source, `${source}x`])
    .find((source) => host.kindOf(source) === "file");
}

function resolveWith(host: Host, settings: Settings, name: string, importer: string): string | undefined {
  const files: TS.ModuleResolutionHost = {
    fileExists: (path) => host.kindOf(path) === "file" || sourceOf(host, settings, path) !== undefined,
    readFile: (path) => host.readLeniently(path),
  };
  for (const options of optionsIn(dirname(importer), settings)) {
    const mode = ts.getImpliedNodeFormatForFile(importer, undefined, files, options);
    const isNodeMode = ts.ModuleKind.Node16 <= (options.module ?? 0) && options.module !== ts.ModuleKind.Preserve;
    const found = ts.resolveModuleName(
      name,
      importer,
      options,
      files,
      undefined,
      undefined,
      isNodeMode ? mode : undefined,
    ).resolvedModule?.resolvedFileName;
    if (found !== undefined && /\.[cm]?tsx?$/.test(found))
      return host.realPath(sourceOf(host, settings, found) ?? found);
  }
  return undefined;
}

export function importResolver(host: Host): (name: string, importer: string) => TS.ResolvedModule | undefined {
  const settingsByFolder = new Map<string, Settings>();
  const settingsIn = (folder: string): Settings => {
    const known = settingsByFolder.get(folder);
    if (known) return known;
    const config = join(folder, "tsconfig.json");
    // A package's own tsconfig.json says how it was built, not how the user's project reads it.
    const hasConfig = !/[\\/]node_modules[\\/]/.test(config) && host.kindOf(config) === "file";
    const inherited = (): Settings =>
      dirname(folder) === folder ? { options: LENIENT, projects: [], referenced: [] } : settingsIn(dirname(folder));
    const settings = hasConfig ? readSettings(host, config) : inherited();
    settingsByFolder.set(folder, settings);
    return settings;
  };
  return (name, importer) => {
    const file = name === "crdgen" ? AUTHOR_TYPES : resolveWith(host, settingsIn(dirname(importer)), name, importer);
    return file === undefined || isClientCode(file, importer) ? undefined : { resolvedFileName: file };
  };
}
