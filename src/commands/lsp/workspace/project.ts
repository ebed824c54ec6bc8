// One folder with its settings and its long-lived compiler.
import type { MarkerOutput } from "../../../compiler/markers/rows/rbac-and-webhooks.js";
import { type Glance, glanceAt } from "../../../compiler/parse/comments/outline.js";
import { findScripts, findSources } from "../../../compiler/parse/sources/find-sources.js";
import type { ResolvedApi } from "../../../compiler/resolve.js";
import { attempt, type Diagnostic } from "../../../core/diagnostic.js";
import type { Host, Overlay } from "../../../core/host.js";
import { dirname, isWithin, join } from "../../../core/portable-path.js";
import { type Release, releaseOf } from "../../../core/release.js";
import { type Config, CONFIG_FILE } from "../../../host/config/config.js";
import { readConfig } from "../../../host/config/read-config.js";
import { Compiler } from "../../../project/compiler.js";
import { enabledOutputs } from "../../../project/enabled-outputs.js";
import { DEFAULT_PATHS } from "../../../project/options.js";
import { ChangeWatcher } from "../../watch/change-watcher.js";
import { type WatchTargets, watchTargetsOf } from "../../watch/watch-targets.js";
import type { EditorFiles } from "./editor-files.js";
import { Hints } from "./hints.js";
import { RecentDisk } from "./recent-disk.js";

export interface ProjectReport {
  /** Those of `generate`. */
  readonly diagnostics: readonly Diagnostic[];
  /** Those of `lint`. */
  readonly hints: readonly Diagnostic[];
}

/** What is known of the files as they are now. Each part is worked out when it is first needed. */
interface State {
  settings?: Promise<void>;
  inputs?: readonly string[];
  api?: ResolvedApi;
  scripts?: readonly { readonly output: MarkerOutput; readonly paths: readonly string[] }[];
  report?: ProjectReport;
  targets?: WatchTargets;
}

export class Project {
  readonly settingsPath: string;
  /** While it has any, the last good settings still serve completion and hover. */
  settingsErrors: readonly Diagnostic[] = [];
  private settingsText?: string;
  private config: Config = {};
  private hints: Hints;
  private state: State = {};
  private readonly compiler = new Compiler({ isLongLived: true });
  private readonly disk: RecentDisk;
  private readonly watcher: ChangeWatcher;

  /** `folder` is a real path. */
  constructor(
    readonly folder: string,
    private readonly files: EditorFiles,
    onDiskChange: () => void,
  ) {
    this.settingsPath = join(folder, CONFIG_FILE);
    this.hints = new Hints(folder, this.config);
    this.disk = new RecentDisk(folder);
    this.watcher = new ChangeWatcher(() => {
      this.diskChanged();
      onDiskChange();
    });
  }

  get release(): Release {
    return releaseOf(this.config);
  }

  async api(): Promise<ResolvedApi> {
    const { state } = this;
    if (state.api) return state.api;
    const api = await this.compiler.resolve(this.host(), { ...this.config, paths: this.paths });
    // What is watched so far was chosen without knowing the sources.
    state.targets = undefined;
    return (state.api = api);
  }

  /** What the sources would say if this file were among the `paths`, with another text. */
  apiWith(path: string, text: string): Promise<ResolvedApi> {
    return this.compiler.resolve(this.host({ [path]: text }), { ...this.config, paths: [...this.paths, path] });
  }

  glanceAt(path: string, text: string, offset: number): Glance {
    return glanceAt(this.compiler.sourcesOn(this.host({ [path]: text })), path, offset);
  }

  bufferChanged(path: string): void {
    if (this.dependsOn(path)) this.state = {};
  }

  /** Without paths, any file may have changed. */
  diskChanged(paths?: readonly string[]): void {
    this.disk.forget();
    if (paths?.some((path) => this.dependsOn(path)) ?? true) this.state = {};
  }

  /** Everything else here needs this first. */
  async loadSettings(): Promise<void> {
    for (let state: State | undefined; state !== this.state;) {
      state = this.state;
      await (state.settings ??= this.readSettings(state));
    }
  }

  async readsTypesIn(path: string): Promise<boolean> {
    const isInput = (this.state.inputs ??= findSources(this.host(), this.paths, [])).includes(path);
    if (isInput && this.settingsText !== undefined) return true;
    const api = await this.api();
    return this.isInUse(api) && (isInput || api.sources.includes(path));
  }

  /** The outputs that read this file's markers. */
  outputsReading(path: string): MarkerOutput[] {
    this.state.scripts ??= enabledOutputs(this.folder, this.config).flatMap(({ markers: output, settings }) =>
      output ? [{ output, paths: findScripts(this.host(), settings.paths ?? [], []) }] : [],
    );
    return this.state.scripts.filter(({ paths }) => paths.includes(path)).map(({ output }) => output);
  }

  /** Rejects once the signal aborts. */
  async report(signal: AbortSignal): Promise<ProjectReport> {
    await this.loadSettings();
    const { state } = this;
    if (this.settingsErrors.length > 0) return { diagnostics: this.settingsErrors, hints: [] };
    if (state.report) return state.report;
    const api = await this.compiler.compile(this.host(), { ...this.config, skipsCrdText: true }, { signal });
    signal.throwIfAborted();
    state.api = api;
    return (state.report = { diagnostics: this.isInUse(api) ? api.diagnostics : [], hints: this.hints.about(api) });
  }

  /** Watches what was read. Returns true if some of it was not watched then, so that a change may have been missed. */
  watch(): boolean {
    if (this.state.targets) return false;
    const { sources = [], lookups = new Set<string>() } = this.state.api ?? {};
    this.state.targets = watchTargetsOf(this.folder, CONFIG_FILE, this.config, { sources, lookups, files: [] });
    return this.watcher.follow(this.state.targets);
  }

  close(): void {
    this.watcher.close();
  }

  private get paths(): readonly string[] {
    return this.config.paths ?? DEFAULT_PATHS;
  }

  /** Without settings or a kind, a folder named `api` is some other program's. */
  private isInUse({ kinds }: ResolvedApi): boolean {
    return this.settingsText !== undefined || kinds.length > 0;
  }

  private dependsOn(path: string): boolean {
    const { targets } = this.state;
    if (!targets || targets.sourceFolders.has(dirname(path))) return true;
    return [...targets.paths, ...targets.inputFolders].some((target) => isWithin(target, path));
  }

  private host(changes: Overlay = {}): Host {
    return this.disk.hostWith({ ...this.files.overlay(), ...changes });
  }

  private async readSettings(state: State): Promise<void> {
    const errors: Diagnostic[] = [];
    const text = attempt(errors, () => {
      const host = this.host();
      return host.kindOf(this.settingsPath) && host.readText(this.settingsPath);
    });
    if (text === this.settingsText && errors.length + this.settingsErrors.length === 0) return;
    const config = text === undefined ? {} : await readConfig(this.folder, CONFIG_FILE, errors, () => text);
    if (state !== this.state) return;
    [this.settingsText, this.settingsErrors] = [text, errors];
    if (errors.length === 0) [this.config, this.hints] = [config, new Hints(this.folder, config)];
  }
}
