// Loads the sources into a ts-morph `Project`.
import type * as TsMorph from "ts-morph";
import { isSourceName } from "../../../core/file-path.js";
import type { Host } from "../../../core/host.js";
import { AUTHOR_TYPES } from "../../../core/installation.js";
import { compareText } from "../../../core/order.js";
import { basename, resolve } from "../../../core/portable-path.js";
import { importResolver } from "./resolve-imports.js";
import { InMemoryFileSystemHost, Project, ts } from "./ts-morph.js";

const OPTIONS: TsMorph.CompilerOptions = {
  strict: true,
  lib: ["lib.esnext.d.ts"],
  types: [],
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
};

/** ts-morph reads through the host, so it sees the overlay. Nothing that it might write reaches the disk. */
class HostFileSystem extends InMemoryFileSystemHost {
  constructor(private readonly host: Host) {
    super();
  }

  override fileExistsSync(path: string): boolean {
    return this.host.kindOf(path) === "file";
  }

  override directoryExistsSync(path: string): boolean {
    return this.host.kindOf(path) === "folder";
  }

  override readFileSync(path: string): string {
    // The base class throws the error by which ts-morph knows a missing file.
    return this.host.readLeniently(path)?.replace(/\r\n?/g, "\n") ?? super.readFileSync(path);
  }

  override getCurrentDirectory(): string {
    return this.host.cwd;
  }
}

function inputFiles(host: Host, paths: readonly string[]): string[] {
  const files = paths
    .map((path) => host.realPath(resolve(host.cwd, path)))
    .flatMap((path) =>
      host.kindOf(path) === "folder" ? host.filesUnder(path).filter((file) => isSourceName(basename(file))) : [path],
    );
  return files.map((file) => host.realPath(file)).sort(compareText);
}

export function openProject(host: Host, paths: readonly string[]): TsMorph.Project {
  const resolveImport = importResolver(host);
  const project = new Project({
    compilerOptions: OPTIONS,
    fileSystem: new HostFileSystem(host),
    resolutionHost: () => ({
      resolveModuleNames: (names, importer) => names.map((name) => resolveImport(name, importer)),
      // These bring in the globals of Node or a browser, which take long to load and have no form in JSON.
      resolveTypeReferenceDirectives: (names) => names.map(() => undefined),
    }),
  });
  for (const file of [AUTHOR_TYPES, ...inputFiles(host, paths)]) project.addSourceFileAtPath(file);
  // Creating the program loads the imported files, where a kind or a marker may be looked up by its place.
  project.getProgram().compilerObject.getSourceFiles();
  return project;
}
