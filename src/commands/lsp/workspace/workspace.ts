// The projects that the open files belong to. After any change it checks those that it has outdated.
import { existsSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { isPackageFile } from "../../../compiler/parse/sources/source-set.js";
import { attempt, type Diagnostic, diagnosticOfError } from "../../../core/diagnostic.js";
import { isScriptName } from "../../../core/file-path.js";
import { remembered } from "../../../core/memoize.js";
import { basename, dirname, join } from "../../../core/portable-path.js";
import { CONFIG_FILE } from "../../../host/config/config.js";
import { ChangeWatcher } from "../../watch/change-watcher.js";
import type { EditorFiles } from "./editor-files.js";
import { foldersAbove, foldersWithin, settingsPathsAbove } from "./find-projects.js";
import { Project, type ProjectReport } from "./project.js";

/** Long enough for the connection to hand over the edits that arrived during a check. */
const INPUT_MS = 2;
/** Long enough to cover the several writes of one save. */
const SAVE_MS = 20;

export interface WorkspaceListener {
  /** Gets the reports on the files as they are now, and the open files that they are about. */
  onReports(reports: ReadonlyMap<Project, ProjectReport>, openPaths: readonly string[]): void;
  /** Gets a fault in crdgen or in watching. The work goes on. */
  onFault(error: unknown): void;
}

export class Workspace {
  private readonly projects = new Map<string, Project>();
  /** A project's diagnostics stay on show after its files are closed. */
  private readonly shown = new Set<Project>();
  private readonly settingsWatcher = new ChangeWatcher((path) => this.filesChanged([path]));
  private otherFolders?: Promise<string[]>;
  private pass = new AbortController();

  constructor(
    private readonly files: EditorFiles,
    private readonly listener: WorkspaceListener,
  ) {}

  /** Shows the projects at the top of the editor's folders, before any file is open. */
  foldersChanged(): void {
    this.shown.clear();
    for (const folder of this.files.folders)
      if (existsSync(join(folder, CONFIG_FILE))) this.shown.add(this.projectIn(folder));
    this.lookForProjectsAgain();
    this.restart(0);
  }

  bufferChanged(path: string): void {
    for (const project of this.projects.values()) project.bufferChanged(path);
    this.restart(0);
  }

  filesChanged(paths: readonly string[]): void {
    if (paths.some((path) => basename(path) === CONFIG_FILE)) this.lookForProjectsAgain();
    for (const project of this.projects.values()) project.diskChanged(paths);
    this.restart(SAVE_MS);
  }

  lookForProjectsAgain(): void {
    this.otherFolders = undefined;
  }

  /** The projects that read a file, nearest first. */
  async projectsOf(path: string): Promise<Project[]> {
    if (isPackageFile(path)) return [];
    if (basename(path) === CONFIG_FILE) return this.loaded([dirname(path)]);
    if (!isScriptName(basename(path))) return [];
    const above = await this.reading(path, foldersAbove(path, this.files));
    return above.length > 0
      ? above
      : this.reading(path, await (this.otherFolders ??= foldersWithin(this.files.folders)));
  }

  /** The project's diagnostics for the files as they are now. */
  async reportOn(project: Project, signal: AbortSignal = new AbortController().signal): Promise<ProjectReport> {
    try {
      return await project.report(signal);
    } catch (error) {
      signal.throwIfAborted();
      this.listener.onFault(error);
      return { diagnostics: [diagnosticOfError(error)], hints: [] };
    }
  }

  close(): void {
    this.pass.abort();
    this.settingsWatcher.close();
    for (const project of this.projects.values()) project.close();
  }

  private projectIn(folder: string): Project {
    return remembered(this.projects, folder, () => new Project(folder, this.files, () => this.restart(SAVE_MS)));
  }

  private async loaded(folders: readonly string[]): Promise<Project[]> {
    const projects = folders.map((folder) => this.projectIn(folder));
    for (const project of projects) await project.loadSettings();
    return projects;
  }

  private async reading(path: string, folders: readonly string[]): Promise<Project[]> {
    const readers: Project[] = [];
    for (const project of await this.loaded(folders))
      if (project.outputsReading(path).length > 0 || (await project.readsTypesIn(path))) readers.push(project);
    return readers;
  }

  private restart(wait: number): void {
    this.files.forgetTexts();
    this.pass.abort();
    const { signal } = (this.pass = new AbortController());
    delay(wait, undefined, { signal })
      .then(() => this.check(signal))
      .catch((error: unknown) => signal.aborted || this.listener.onFault(error));
  }

  private async check(signal: AbortSignal): Promise<void> {
    for (const project of this.projects.values()) if (!existsSync(project.folder)) this.drop(project);
    // A check also says which files a project reads, so those that are known go first.
    for (const project of this.shown) await this.reportOn(project, signal);
    const openPaths: string[] = [];
    for (const path of this.files.openPaths) if (await this.showProjectsOf(path)) openPaths.push(path);
    const reports = new Map<Project, ProjectReport>();
    for (const project of this.shown) reports.set(project, await this.reportOn(project, signal));
    await delay(INPUT_MS, undefined, { signal });
    this.listener.onReports(reports, openPaths);
    await delay(INPUT_MS, undefined, { signal });
    this.watch();
  }

  /** Gives whether any project reads the file. */
  private async showProjectsOf(path: string): Promise<boolean> {
    try {
      const projects = await this.projectsOf(path);
      // Settings with a mistake do not say which files they are for.
      const above = isPackageFile(path) ? [] : await this.loaded(foldersAbove(path, this.files).slice(0, 1));
      const broken = above.filter(({ settingsErrors }) => settingsErrors.length > 0);
      for (const project of [...projects, ...broken]) this.shown.add(project);
      return projects.length > 0;
    } catch (error) {
      this.listener.onFault(error);
      return false;
    }
  }

  private drop(project: Project): void {
    project.close();
    this.projects.delete(project.folder);
    this.shown.delete(project);
  }

  private watch(): void {
    const faults: Diagnostic[] = [];
    const none = new Set<string>();
    const paths = new Set(this.files.openPaths.flatMap(settingsPathsAbove));
    const settings = { paths, sourceFolders: none, inputFolders: none, generated: none };
    const areSettingsNew = attempt(faults, () => this.settingsWatcher.follow(settings));
    const grown = [...this.projects.values()].filter((project) => attempt(faults, () => project.watch()));
    for (const { message } of faults) this.listener.onFault(message);
    // A file may have changed between its reading and the start of its watch.
    for (const project of grown) project.diskChanged();
    if (areSettingsNew || grown.length > 0) this.restart(0);
  }
}
