import { dirname, normalize } from "node:path";
import { shownPath } from "../../../core/file-path.js";
import type { Host } from "../../../core/host.js";
import { AUTHOR_TYPES } from "../../../core/installation.js";
import { type TS, ts } from "../compiler.js";

interface ResolutionSettings {
  readonly options: TS.CompilerOptions;
  /** Why the tsconfig.json could not be read whole. It matters only if an import then fails. */
  readonly error?: string;
}

// The most lenient resolution: with or without an extension, and through package exports.
const DEFAULT_OPTIONS = { module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };
const RESOLUTION_OPTIONS = ["baseUrl", "paths", "pathsBasePath", "rootDirs", "moduleSuffixes", "customConditions"];
const NO_INPUTS_FOUND = 18003;

/** Finds the file that an import names. Of the nearest tsconfig.json, only what concerns that is used. */
export class ModuleResolver {
  private readonly settings = new Map<string, ResolutionSettings>();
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
    const key = `${dirname(importer)}\0${specifier}`;
    if (!this.resolved.has(key)) {
      const { options } = this.settingsFor(importer);
      const found = ts.resolveModuleName(specifier, importer, options, this.files).resolvedModule?.resolvedFileName;
      this.resolved.set(key, found !== undefined && /\.[cm]?tsx?$/.test(found) ? this.host.realPath(found) : undefined);
    }
    return this.resolved.get(key);
  }

  /** What to do about an import that `resolve` did not find. */
  advice(specifier: string, importer: string): string {
    if (specifier.startsWith(".")) return "Correct the path.";
    return this.settingsFor(importer).error ?? "Install the package, or add it to paths in tsconfig.json.";
  }

  private tried(path: string): string {
    this.lookups.add(normalize(path));
    return path;
  }

  private settingsFor(importer: string): ResolutionSettings {
    const path = ts.findConfigFile(dirname(importer), this.files.fileExists);
    if (path === undefined) return { options: DEFAULT_OPTIONS };
    const settings = this.settings.get(path) ?? this.readSettings(path);
    this.settings.set(path, settings);
    return settings;
  }

  private readSettings(path: string): ResolutionSettings {
    const errors: TS.Diagnostic[] = [];
    const host = {
      ...this.files,
      readDirectory: () => [],
      onUnRecoverableConfigFileDiagnostic: errors.push.bind(errors),
    };
    const parsed = ts.getParsedCommandLineOfConfigFile(path, {}, host);
    if (parsed) errors.push(...ts.getConfigFileParsingDiagnostics(parsed));
    const error = errors.find(({ code }) => code !== NO_INPUTS_FOUND);
    const options = Object.entries(parsed?.options ?? {}).filter(([name]) => RESOLUTION_OPTIONS.includes(name));
    return {
      options: { ...DEFAULT_OPTIONS, ...(Object.fromEntries(options) as TS.CompilerOptions) },
      error:
        error &&
        `Correct ${shownPath(this.host.cwd, path)}: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`,
    };
  }
}
