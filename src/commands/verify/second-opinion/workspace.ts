// Reads the projects of a workspace, and finds the source that one of them builds a declaration file from.
import type { ts as TS } from "ts-morph";
import { attempt } from "../../../core/diagnostic.js";
import type { Host } from "../../../core/host.js";
import { remembered } from "../../../core/memoize.js";
import { compareText } from "../../../core/order.js";
import { basename, dirname, isWithin, join, relative, resolve, withAncestors } from "../../../core/portable-path.js";
import { ts } from "./ts-morph.js";

export interface Project extends TS.ParsedCommandLine {
  readonly folder: string;
}

/** Returns the project of a tsconfig.json, and then those that it references. */
type ProjectReader = (path: string) => readonly Project[];

const DECLARATION_FILE = /\.d\.([cm]?ts)$/;
const TSCONFIG = /^tsconfig\b.*\.json$/;

export const isInstalled = (path: string): boolean => path.includes("/node_modules/");

function realPathOf(host: Host, path: string): string {
  if (host.kindOf(path)) return host.realPath(path);
  return dirname(path) === path ? path : join(realPathOf(host, dirname(path)), basename(path));
}

function readProject(host: Host, path: string): Project | undefined {
  const parsed = ts.getParsedCommandLineOfConfigFile(path, undefined, {
    fileExists: (file) => host.kindOf(file) === "file",
    readFile: (file) => host.readLeniently(file),
    readDirectory: () => [],
    getCurrentDirectory: () => host.cwd,
    useCaseSensitiveFileNames: true,
    onUnRecoverableConfigFileDiagnostic: () => undefined,
  });
  return parsed && { ...parsed, folder: dirname(path) };
}

export function projectReader(host: Host): ProjectReader {
  const known = new Map<string, readonly Project[]>();
  return (path) =>
    remembered(known, path, () => {
      const projects = new Map([[path, readProject(host, path)]]);
      for (const project of projects.values()) {
        for (const reference of project?.projectReferences ?? []) {
          const file = realPathOf(host, ts.resolveProjectReferencePath(reference));
          if (!projects.has(file)) projects.set(file, readProject(host, file));
        }
      }
      return [...projects.values()].filter((project) => project !== undefined);
    });
}

/** What `rootDir` is, or may have been taken to be. */
function rootsOf({ folder, options, fileNames, wildcardDirectories = {} }: Project): string[] {
  if (options.rootDir !== undefined || options.composite) return [options.rootDir ?? folder];
  const inputs = [...fileNames.map((file) => dirname(file)), ...Object.keys(wildcardDirectories)];
  const common = [...withAncestors(inputs.slice(0, 1))].find((each) => inputs.every((input) => isWithin(each, input)));
  return [common ?? folder, folder, join(folder, "src")];
}

function sourceInMap(host: Host, declarations: string): string[] {
  const text = host.readLeniently(`${declarations}.map`) ?? "{}";
  const map: unknown = ts.parseConfigFileTextToJson("map.json", text).config;
  const { sources, sourceRoot } = (map ?? {}) as { sources?: unknown; sourceRoot?: unknown };
  if (!Array.isArray(sources) || sources.length !== 1) return [];
  const source = resolve(dirname(declarations), typeof sourceRoot === "string" ? sourceRoot : ".", String(sources[0]));
  return /\.[cm]?tsx?$/.test(source) && !DECLARATION_FILE.test(source) ? [source] : [];
}

/** A project may build into a folder outside its own. This gives all those of the workspace that holds both files. */
export function workspaceReader(host: Host, projectsAt: ProjectReader): (built: string, importer: string) => Project[] {
  const known = new Map<string, Project[]>();
  return (built, importer) => {
    if (!DECLARATION_FILE.test(built) || isInstalled(built) || isInstalled(importer)) return [];
    const workspace = [...withAncestors([dirname(built)])].find((folder) => isWithin(folder, importer));
    if (workspace === undefined || !host.kindOf(join(workspace, "package.json"))) return [];
    return remembered(known, workspace, () => {
      const configs = host.filesUnder(workspace).filter((file) => TSCONFIG.test(basename(file)));
      return configs.sort(compareText).flatMap(projectsAt);
    });
  };
}

export function sourceFinder(
  host: Host,
  projectsAt: ProjectReader,
): (path: string, referenced: readonly Project[]) => string | undefined {
  const isFile = (path: string): boolean => host.kindOf(path) === "file";
  const byFolder = new Map<string, readonly Project[]>();
  const projectsIn = (folder: string): readonly Project[] =>
    remembered(byFolder, folder, () => {
      if (!isFile(join(folder, "package.json")) && !isFile(join(folder, "tsconfig.json"))) return [];
      const names = attempt([], () => host.namesIn(folder).filter((name) => TSCONFIG.test(name))) ?? [];
      return names.sort(compareText).flatMap((name) => projectsAt(join(folder, name)));
    });
  return (path, referenced) => {
    const real = DECLARATION_FILE.test(path) ? realPathOf(host, path) : undefined;
    if (real === undefined || isInstalled(real)) return undefined;
    const moved = [...referenced, ...[...withAncestors([dirname(real)])].flatMap(projectsIn)].flatMap((project) => {
      const stated = project.options.declarationDir ?? project.options.outDir;
      const output = stated && realPathOf(host, stated);
      return output && isWithin(output, real) ? rootsOf(project).map((root) => join(root, relative(output, real))) : [];
    });
    const named = [...moved, real].flatMap((each) =>
      [".$1", ".ts", ".tsx", ".d.$1"].map((ending) => each.replace(DECLARATION_FILE, ending)),
    );
    return [...named, ...sourceInMap(host, real)].find((source) => source !== real && isFile(source));
  };
}
