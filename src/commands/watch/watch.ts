// Generates whenever something that the output depends on changes. Each pass gives what a plain `generate` would.
import { existsSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { attempt, type Diagnostic, diagnosticOfError } from "../../core/diagnostic.js";
import { sameJson } from "../../core/json.js";
import { resolve } from "../../core/portable-path.js";
import { readText, workingFolder } from "../../host/files.js";
import { openHost } from "../../host/open-host.js";
import { Compiler } from "../../project/compiler.js";
import { abortedBy, deliver, type GenerateOptions, type GenerateResult } from "../generate/generate.js";
import { ChangeWatcher } from "./change-watcher.js";
import { PendingChanges } from "./pending-changes.js";
import { type FilesRead, watchTargetsOf } from "./watch-targets.js";

export interface Settings {
  readonly options: GenerateOptions;
  /** Errors in the settings. If there are any, nothing is generated until the settings change. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface WatchOptions {
  readonly cwd?: string;
  readonly settingsFile: string;
  /** Called at the start, and when the settings file has changed. */
  readonly loadSettings: () => Promise<Settings>;
  readonly signal: AbortSignal;
}

class Session {
  readonly pending: PendingChanges;
  private readonly watcher = new ChangeWatcher((path) => this.pending.add(path));
  private readonly compiler = new Compiler({ isLongLived: true });

  private filesRead: FilesRead = { sources: [], lookups: new Set(), files: [] };

  constructor(
    private readonly cwd: string,
    private readonly options: WatchOptions,
  ) {
    this.pending = new PendingChanges(options.signal);
  }

  /** Watches what the last pass read. Returns true if some of it was not watched during that pass. */
  follow({ options }: Settings): boolean {
    return this.watcher.follow(watchTargetsOf(this.cwd, this.options.settingsFile, options, this.filesRead));
  }

  /** Returns undefined if a source changed meanwhile: what was read may be half of a save, and must not be written. */
  async pass({ options, diagnostics }: Settings): Promise<GenerateResult | undefined> {
    if (diagnostics.length > 0) return abortedBy(diagnostics);
    const { outdated: signal } = this.pending;
    try {
      const compilation = await this.compiler.compile(openHost({ cwd: this.cwd }), options, { signal });
      this.filesRead = compilation;
      // Yields to the event loop, so that changes made during the last step are delivered.
      await delay(1);
      return signal.aborted ? undefined : deliver(this.cwd, compilation, options);
    } catch (error) {
      return signal.aborted ? undefined : abortedBy([diagnosticOfError(error)]);
    }
  }

  close(): void {
    this.watcher.close();
  }
}

function isWorthReporting({ ok, diagnostics, files }: GenerateResult, last: GenerateResult | undefined): boolean {
  const isShown = (each: Diagnostic): boolean => last?.diagnostics.some((other) => sameJson(each, other)) === true;
  return ok !== last?.ok || files.some(({ action }) => action !== "unchanged") || !diagnostics.every(isShown);
}

/** Yields the result of each pass until the signal aborts. */
export async function* watch(options: WatchOptions): AsyncGenerator<GenerateResult> {
  const { loadSettings, signal } = options;
  const cwd = workingFolder(options.cwd);
  const session = new Session(cwd, options);
  const settingsChanged = changeDetector(resolve(cwd, options.settingsFile));
  let settings: Settings | undefined;
  let last: GenerateResult | undefined;
  let isReportDue = true;
  try {
    while (!signal.aborted) {
      if (settingsChanged() || !settings) settings = await loadSettings();
      const current = settings;
      const result = await session.pass(current);
      const watchErrors: Diagnostic[] = [];
      const mayHaveMissed = attempt(watchErrors, () => session.follow(current));
      if (result && (isReportDue || isWorthReporting(result, last))) {
        [last, isReportDue] = [result, false];
        yield result;
      }
      if (watchErrors.length > 0) yield abortedBy(watchErrors);
      // An extra pass looks for changes that were missed. Its result is reported only if something changed.
      if (mayHaveMissed && session.pending.isEmpty) continue;
      await session.pending.take();
      isReportDue = true;
    }
  } finally {
    session.close();
  }
}

/** Returns a function that tells whether the file has changed since that function was last called. */
function changeDetector(path: string): () => boolean {
  let seen: string | undefined;
  return () => {
    const before = seen;
    seen = attempt([], () => readText(".", path)) ?? String(existsSync(path));
    return seen !== before;
  };
}
