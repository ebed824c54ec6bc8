// A workspace package is read from its sources, since what was built from them may be stale, missing or stripped of
// comments.
import { attempt } from "../../../core/diagnostic.js";
import { isSourceName } from "../../../core/file-path.js";
import type { Host } from "../../../core/host.js";
import { isJsonObject } from "../../../core/json.js";
import { remembered } from "../../../core/memoize.js";
import { compareText } from "../../../core/order.js";
import { basename, dirname, isWithin, join, relative, resolve } from "../../../core/portable-path.js";
import { isPackageFile } from "./source-set.js";
import { type BuildFolders, commonFolder, type ConfigFiles, type Tsconfig } from "./tsconfig.js";

const DECLARATIONS = /\.d\.([cm]?)ts$/;
const TSCONFIG = /^tsconfig\b.*\.json$/;

/** A bundler builds `.d.mts` and `.d.cts` from `.ts` too. Declarations among the sources are copied as they are. */
const SOURCE_ENDINGS = [".$1ts", ".ts", ".tsx", "$&"];

/** A package of hand-written declarations may have these in TypeScript. */
const NOT_BUILT = /(?:^|\/)(?:tests?|test-d|__tests__|examples?|scripts)\/|\.(?:config|test-d)\.[cm]?ts$/;

const isSource = (path: string): boolean => isSourceName(basename(path).replace(/x$/, "")) && !DECLARATIONS.test(path);

export class WorkspaceBuilds {
  private readonly configs = new Map<string, readonly Tsconfig[]>();
  private readonly realFolders = new Map<Tsconfig, readonly BuildFolders[]>();
  private readonly packages = new Map<string, string | undefined>();
  private readonly sourceFolders = new Map<string, ReadonlySet<string>>();

  /** `projectsAt` gives the project of a tsconfig.json and those that it references. */
  constructor(
    private readonly host: Host,
    private readonly files: ConfigFiles,
    private readonly projectsAt: (path: string) => readonly Tsconfig[],
  ) {}

  /** The source of a declaration file, whether or not that file has been built. */
  sourceOf(path: string, referenced: readonly Tsconfig[]): string | undefined {
    if (!DECLARATIONS.test(path)) return undefined;
    const real = this.real(path);
    if (isPackageFile(real)) return undefined;
    const named = [...this.unbuiltPaths(real, referenced), real]
      .flatMap((each) => SOURCE_ENDINGS.map((ending) => each.replace(DECLARATIONS, ending)))
      .find((each) => each !== real && this.files.fileExists(each));
    return named ?? this.mappedSource(real);
  }

  /** The source of a declaration file that a project has built outside its own folder, as in `dist/packages/common`. */
  distantSourceOf(path: string, importer: string): string | undefined {
    const real = this.real(path);
    if (!DECLARATIONS.test(real) || isPackageFile(real) || isPackageFile(importer)) return undefined;
    const [workspace] = commonFolder([dirname(real), dirname(importer)]);
    if (workspace === undefined || !this.files.fileExists(join(workspace, "package.json"))) return undefined;
    const configs = this.host.filesUnder(workspace).filter((file) => TSCONFIG.test(basename(file)));
    return this.sourceOf(real, configs.sort(compareText).flatMap(this.projectsAt));
  }

  /** Whether a build would make this folder, or could put files in it. */
  isBuildFolder(path: string, referenced: readonly Tsconfig[]): boolean {
    const real = this.real(path);
    if (isPackageFile(`${real}/`)) return false;
    return this.foldersFor(real, referenced).some(({ output }) => isWithin(output, real) || isWithin(real, output));
  }

  /** The folder of the package that this file is a build of, if that is not the importer's own. */
  packageThatBuilds(file: string, importer: string): string | undefined {
    if (!DECLARATIONS.test(file) || isPackageFile(file)) return undefined;
    const folder = this.packageOf(dirname(file));
    if (folder === undefined || folder === this.packageOf(resolve(dirname(importer)))) return undefined;
    return this.isBuilt(file, folder) ? folder : undefined;
  }

  /** Declarations count as written by hand if their package has no sources, or if they are among its input files. */
  private isBuilt(file: string, packageFolder: string): boolean {
    const unbuilt = this.unbuiltPaths(file, []).filter((each) => each !== file);
    if (unbuilt.some((each) => this.files.fileExists(each.replace(DECLARATIONS, ".$1js")))) return true;
    const sourceFolders = this.sourceFoldersOf(packageFolder);
    if (sourceFolders.size === 0) return false;
    if (unbuilt.length > 0) return true;
    const folder = dirname(file);
    const own = this.configsIn(packageFolder);
    if (folder === packageFolder) return own.every(({ folders, covers }) => folders.length === 0 || !covers(folder));
    return !sourceFolders.has(folder) && !own.some(({ covers }) => covers(folder) && !covers(packageFolder));
  }

  private sourceFoldersOf(folder: string): ReadonlySet<string> {
    return remembered(this.sourceFolders, folder, () => {
      const isBuiltFrom = (file: string): boolean => isSource(file) && !NOT_BUILT.test(relative(folder, file));
      const sources = this.host.filesUnder(folder).filter(isBuiltFrom);
      return new Set(sources.map((file) => resolve(dirname(file))));
    });
  }

  /** A build may have a package.json of its own: a copy of the package's, or one that only sets `type`. */
  private packageOf(folder: string): string | undefined {
    if (!this.packages.has(folder)) {
      const outer = dirname(folder) === folder ? undefined : this.packageOf(dirname(folder));
      const manifest = this.readJson(join(folder, "package.json"));
      const isOwn = manifest && Object.keys(manifest).some((key) => key !== "type" && key !== "sideEffects");
      const isCopy = manifest?.name && outer && manifest.name === this.readJson(join(outer, "package.json"))?.name;
      this.packages.set(folder, isOwn && !isCopy ? folder : outer);
    }
    return this.packages.get(folder);
  }

  /** The file's path with each output folder that holds it replaced by the folder of that build's sources. */
  private unbuiltPaths(file: string, referenced: readonly Tsconfig[]): string[] {
    return this.foldersFor(file, referenced)
      .filter(({ output }) => isWithin(output, file))
      .map(({ source, output }) => join(source, relative(output, file)));
  }

  /** A source map with several sources belongs to a bundle, which has no single source file. */
  private mappedSource(file: string): string | undefined {
    const { sources, sourceRoot } = this.readJson(`${file}.map`) ?? {};
    if (!Array.isArray(sources) || sources.length !== 1) return undefined;
    const source = resolve(dirname(file), typeof sourceRoot === "string" ? sourceRoot : "", String(sources[0]));
    return isSource(source) && this.files.fileExists(source) ? source : undefined;
  }

  private foldersFor(path: string, referenced: readonly Tsconfig[]): BuildFolders[] {
    return [...referenced, ...this.configsAbove(dirname(path))].flatMap((config) =>
      remembered(this.realFolders, config, () =>
        config.folders.map(({ source, output }) => ({ source: this.real(source), output: this.real(output) })),
      ),
    );
  }

  private configsAbove(folder: string): Tsconfig[] {
    return [...this.configsIn(folder), ...(dirname(folder) === folder ? [] : this.configsAbove(dirname(folder)))];
  }

  /** A package is often built with a file such as tsconfig.build.json. */
  private configsIn(folder: string): readonly Tsconfig[] {
    return remembered(this.configs, folder, () => {
      const isProject = ["package.json", "tsconfig.json"].some((name) => this.files.fileExists(join(folder, name)));
      const names = (isProject && attempt([], () => this.host.namesIn(folder))) || [];
      return names
        .filter((name) => TSCONFIG.test(name))
        .sort(compareText)
        .flatMap((name) => this.projectsAt(join(folder, name)));
    });
  }

  private readJson(path: string): Readonly<Record<string, unknown>> | undefined {
    if (!this.files.fileExists(path)) return undefined;
    try {
      const value: unknown = JSON.parse(this.files.readFile(path) ?? "");
      return isJsonObject(value) ? value : undefined;
    } catch {
      return undefined;
    }
  }

  /** Resolves the links in the part of a path that exists. */
  private real(written: string): string {
    const path = resolve(written);
    if (this.host.kindOf(path)) return this.host.realPath(path);
    return dirname(path) === path ? path : join(this.real(dirname(path)), basename(path));
  }
}
