import { dirname, normalize } from "node:path";
import type { Host } from "../../../core/host.js";
import { AUTHOR_TYPES } from "../../../core/installation.js";
import { type TS, ts } from "../compiler.js";
import { ProjectReferences } from "./project-references.js";
import { followsNode, NO_TSCONFIG, readTsconfig, type Tsconfig } from "./tsconfig.js";

/** Finds the file that an import names. */
export class ModuleResolver {
  private readonly configs = new Map<string, Tsconfig>();
  private readonly references = new Map<Tsconfig, ProjectReferences>();
  private readonly resolved = new Map<string, string | undefined>();

  /** Every path that was tried, found or not. A change to any of them can change what an import means. */
  readonly lookups = new Set<string>();

  private readonly files = {
    fileExists: (path: string) => this.host.kindOf(this.tried(path)) === "file",
    directoryExists: (path: string) => this.host.kindOf(this.tried(path)) === "folder",
    readFile: (path: string) => this.host.readLeniently(this.tried(path)),
    realpath: (path: string) => (this.host.kindOf(path) ? this.host.realPath(path) : path),
    getCurrentDirectory: () => this.host.cwd,
    useCaseSensitiveFileNames: true,
  };

  constructor(private readonly host: Host) {}

  resolve(specifier: string, importer: string): string | undefined {
    if (specifier === "crdgen") return AUTHOR_TYPES;
    // The extension decides whether a file imports or requires.
    const key = [dirname(importer), /\.[cm]ts$/.exec(importer), specifier].join("\0");
    if (!this.resolved.has(key)) this.resolved.set(key, this.search(specifier, importer));
    return this.resolved.get(key);
  }

  /** What to do about an import that `resolve` did not find. */
  advice(specifier: string, importer: string): string {
    if (specifier.startsWith(".")) return "Correct the path.";
    return this.configFor(importer).error ?? "Install the package, or add it to paths in tsconfig.json.";
  }

  private search(specifier: string, importer: string): string | undefined {
    const config = this.configFor(importer);
    const references = this.referencesOf(config);
    const sourceOf = (path: string): string | undefined => references.sourcesOf(path).find(this.files.fileExists);
    const files = {
      ...this.files,
      fileExists: (path: string) => this.files.fileExists(path) || sourceOf(path) !== undefined,
      directoryExists: (path: string) => this.files.directoryExists(path) || references.isBuildFolder(path),
    };
    const under = (options: TS.CompilerOptions): string | undefined => {
      const mode = followsNode(options)
        ? ts.getImpliedNodeFormatForFile(importer, undefined, files, options)
        : undefined;
      const { resolvedModule } = ts.resolveModuleName(specifier, importer, options, files, undefined, undefined, mode);
      const found = resolvedModule?.resolvedFileName;
      return found !== undefined && /\.[cm]?tsx?$/.test(found)
        ? this.host.realPath(sourceOf(found) ?? found)
        : undefined;
    };
    const find = ({ stated, lenient }: Tsconfig): string | undefined =>
      (stated && !specifier.startsWith(".") ? under(stated) : undefined) ?? under(lenient);
    const part = this.partFor(config, dirname(importer));
    return (part && find(part)) ?? find(config);
  }

  /** A tsconfig.json may leave a folder to a project that it references, as Vite's does with tsconfig.app.json. */
  private partFor(config: Tsconfig, folder: string): Tsconfig | undefined {
    return config.covers(folder) ? undefined : this.referencedBy(config).find((each) => each.covers(folder));
  }

  private tried(path: string): string {
    this.lookups.add(normalize(path));
    return path;
  }

  /** A package's imports are resolved as the project that installed it says, whatever file the package ships. */
  private configFor(importer: string): Tsconfig {
    const path = ts.findConfigFile(
      dirname(importer.replace(/([\\/]node_modules)[\\/].*/, "$1")),
      this.files.fileExists,
    );
    return path === undefined ? NO_TSCONFIG : this.configAt(path);
  }

  private configAt(path: string): Tsconfig {
    const config = this.configs.get(path) ?? readTsconfig(path, this.files);
    this.configs.set(path, config);
    return config;
  }

  private referencedBy(config: Tsconfig): Tsconfig[] {
    const paths = new Set(config.references);
    for (const path of paths) for (const each of this.configAt(path).references) paths.add(each);
    return [...paths].map((path) => this.configAt(path));
  }

  private referencesOf(config: Tsconfig): ProjectReferences {
    const known = this.references.get(config);
    if (known) return known;
    const references = new ProjectReferences(
      this.host,
      this.referencedBy(config).flatMap(({ folders }) => folders ?? []),
    );
    this.references.set(config, references);
    return references;
  }
}
