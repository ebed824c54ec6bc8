// Resolves an import as an editor does: by the nearest tsconfig.json, and to the sources of a workspace package.
import type { ts as TS } from "ts-morph";
import type { Host } from "../../../core/host.js";
import { AUTHOR_TYPES } from "../../../core/installation.js";
import { remembered } from "../../../core/memoize.js";
import { dirname, isWithin, join, relative } from "../../../core/portable-path.js";
import { isClientCode } from "./kubernetes-packages.js";
import { ts } from "./ts-morph.js";
import { isInstalled, type Project, projectReader, sourceFinder, workspaceReader } from "./workspace.js";

/** For a project without a tsconfig.json, and for an import that the project's own settings do not find. */
const LENIENT = { module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };

/** The options of the first project that has files in the folder, and then those of the nearest tsconfig.json. */
function optionsIn(folder: string, projects: readonly Project[]): TS.CompilerOptions[] {
  const options = projects[0]?.options ?? LENIENT;
  const owner = projects.find(({ fileNames, wildcardDirectories = {} }) =>
    [
      ...fileNames.map((file) => [dirname(file), ts.WatchDirectoryFlags.None] as const),
      ...Object.entries(wildcardDirectories),
    ].some(([each, depth]) =>
      depth === ts.WatchDirectoryFlags.Recursive ? isWithin(each, folder) : relative(each, folder) === "",
    ),
  );
  return [...new Set([owner?.options ?? options, options])].flatMap((each) => [each, { ...each, ...LENIENT }]);
}

function resolveWith(
  host: Host,
  projects: readonly Project[],
  sourceOf: (path: string) => string | undefined,
  name: string,
  importer: string,
): string | undefined {
  const files: TS.ModuleResolutionHost = {
    fileExists: (path) => host.kindOf(path) === "file" || sourceOf(path) !== undefined,
    readFile: (path) => host.readLeniently(path),
  };
  for (const options of optionsIn(dirname(importer), projects)) {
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
    if (found !== undefined && /\.[cm]?tsx?$/.test(found)) return host.realPath(sourceOf(found) ?? found);
  }
  return undefined;
}

export function importResolver(host: Host): (name: string, importer: string) => TS.ResolvedModule | undefined {
  const projectsAt = projectReader(host);
  const findSource = sourceFinder(host, projectsAt);
  const projectsAround = workspaceReader(host, projectsAt);
  const projectsByFolder = new Map<string, readonly Project[]>();
  const projectsFor = (folder: string): readonly Project[] =>
    remembered(projectsByFolder, folder, () => {
      const config = join(folder, "tsconfig.json");
      // A package's own tsconfig.json says how it was built, not how the user's project reads it.
      if (!isInstalled(config) && host.kindOf(config) === "file") return projectsAt(config);
      return dirname(folder) === folder ? [] : projectsFor(dirname(folder));
    });
  return (name, importer) => {
    const projects = projectsFor(dirname(importer));
    const sourceOf = (path: string): string | undefined => findSource(path, projects.slice(1));
    if (name === "crdgen") return { resolvedFileName: AUTHOR_TYPES };
    const found = resolveWith(host, projects, sourceOf, name, importer);
    const file = found && (findSource(found, projectsAround(found, importer)) ?? found);
    return file === undefined || isClientCode(file, importer) ? undefined : { resolvedFileName: host.realPath(file) };
  };
}
