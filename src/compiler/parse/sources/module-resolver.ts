import type { Host } from "../../../core/host.js";
import { AUTHOR_TYPES } from "../../../core/installation.js";
import { remembered } from "../../../core/memoize.js";
import { dirname, normalize } from "../../../core/portable-path.js";
import { type TS, ts } from "../compiler.js";
import { isPackageFile } from "./source-set.js";
import { followsNode, NO_TSCONFIG, readTsconfig, type Tsconfig } from "./tsconfig.js";
import { WorkspaceBuilds } from "./workspace-builds.js";

/** An import that leads to the build of a workspace package, since its sources were not found. */
export interface BuildImport {
  readonly importer: string;
  readonly specifier: string;
  readonly declarations: string;
  readonly packageFolder: string;
}

/** Finds the file that an import names. */
export class ModuleResolver {
  private readonly configs = new Map<string, Tsconfig>();
  private readonly referenced = new Map<Tsconfig, Tsconfig[]>();
  private readonly builds: WorkspaceBuilds;
  private readonly resolved = new Map<string, string | undefined>();

  private readonly importers = new Map<string, Set<string>>();

  /** Every path that was tried, found or not. A change to any of them can change what an import means. */
  readonly lookups = new Set<string>();

  readonly buildImports = new Map<string, BuildImport>();

  private readonly files = {
    fileExists: (path: string) => this.host.kindOf(this.tried(path)) === "file",
    directoryExists: (path: string) => this.host.kindOf(this.tried(path)) === "folder",
    readFile: (path: string) => this.host.readLeniently(this.tried(path)),
    realpath: (path: string) => (this.host.kindOf(path) ? this.host.realPath(path) : path),
    getCurrentDirectory: () => this.host.cwd,
    useCaseSensitiveFileNames: true,
  };

  constructor(private readonly host: Host) {
    this.builds = new WorkspaceBuilds(host, this.files, (path) => {
      const config = this.configAt(path);
      return [config, ...this.referencedBy(config)];
    });
  }

  resolve(specifier: string, importer: string): string | undefined {
    if (specifier === "crdgen") return AUTHOR_TYPES;
    // The extension decides whether a file imports or requires.
    const key = [dirname(importer), /\.[cm]ts$/.exec(importer), specifier].join("\0");
    if (!this.resolved.has(key)) this.resolved.set(key, this.search(specifier, importer));
    const found = this.resolved.get(key);
    if (found) remembered(this.importers, found, () => new Set()).add(importer);
    const packageFolder = found && this.builds.packageThatBuilds(found, importer);
    if (packageFolder)
      this.buildImports.set(`${importer}\0${specifier}`, { importer, specifier, declarations: found, packageFolder });
    return found;
  }

  /** The files that have had an import resolved to this one. */
  importersOf(path: string): Iterable<string> {
    return this.importers.get(path) ?? [];
  }

  /** What to do about an import that `resolve` did not find. */
  advice(specifier: string, importer: string): string {
    if (specifier.startsWith(".")) return "Correct the path.";
    if (ts.findConfigFile(dirname(importer), this.files.fileExists, ".pnp.cjs"))
      return "Add the package with Yarn, and start crdgen with yarn crdgen, so that Plug'n'Play finds it.";
    return this.configFor(importer).error ?? "Install the package, or add it to paths in tsconfig.json.";
  }

  /** The files and folders of the project that this file is a part of. */
  includedWith(file: string): readonly string[] {
    const config = this.configFor(file);
    return (this.partFor(config, dirname(file)) ?? config).included;
  }

  private search(specifier: string, importer: string): string | undefined {
    const config = this.configFor(importer);
    const referenced = this.referencedBy(config);
    const sourceOf = (path: string): string | undefined => this.builds.sourceOf(path, referenced);
    const files = {
      ...this.files,
      fileExists: (path: string) => this.files.fileExists(path) || sourceOf(path) !== undefined,
      directoryExists: (path: string) =>
        this.files.directoryExists(path) || this.builds.isBuildFolder(path, referenced),
    };
    const under = (options: TS.CompilerOptions): string | undefined => {
      const mode = followsNode(options)
        ? ts.getImpliedNodeFormatForFile(importer, undefined, files, options)
        : undefined;
      const { resolvedModule } = ts.resolveModuleName(specifier, importer, options, files, undefined, undefined, mode);
      const found = resolvedModule?.resolvedFileName;
      return found !== undefined && /\.[cm]?tsx?$/.test(found)
        ? this.host.realPath(sourceOf(found) ?? this.builds.distantSourceOf(found, importer) ?? found)
        : undefined;
    };
    const folder = dirname(importer);
    const { stated, lenient, covers } = this.partFor(config, folder) ?? config;
    if (!stated || specifier.startsWith(".")) return under(lenient);
    // An editor reads a file that no project includes as a bundler would, so its author may have relied on that.
    return under(stated) ?? (covers(folder) && !isPackageFile(importer) ? undefined : under(lenient));
  }

  /** A tsconfig.json may leave a folder to a project that it references, as Vite's does with tsconfig.app.json. */
  private partFor(config: Tsconfig, folder: string): Tsconfig | undefined {
    return config.covers(folder) ? undefined : this.referencedBy(config).find((each) => each.covers(folder));
  }

  private tried(path: string): string {
    this.lookups.add(normalize(path));
    return path;
  }

  /**
   * A package's imports are resolved with the tsconfig.json of the project that installed it, not with one that it
   * ships.
   */
  private configFor(importer: string): Tsconfig {
    const path = ts.findConfigFile(dirname(importer.replace(/(\/node_modules)\/.*/, "$1")), this.files.fileExists);
    return path === undefined ? NO_TSCONFIG : this.configAt(path);
  }

  private configAt(path: string): Tsconfig {
    const config = this.configs.get(path) ?? readTsconfig(path, this.files);
    this.configs.set(path, config);
    return config;
  }

  private referencedBy(config: Tsconfig): Tsconfig[] {
    return remembered(this.referenced, config, () => {
      const paths = new Set(config.references);
      for (const path of paths) for (const each of this.configAt(path).references) paths.add(each);
      return [...paths].map((path) => this.configAt(path));
    });
  }
}
