// Generates whenever something that the output depends on changes. Each pass reads everything afresh, so its output
// is a cold run's.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { attempt, type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { sameJson } from "../../core/json.js";
import { readText, workingFolder } from "../../host/files.js";
import { abortedBy, deliver, type GenerateOptions, type GenerateResult } from "../generate/generate.js";
import { rememberingCompiler } from "../generate/memory.js";
import { ChangeWatcher } from "./change-watcher.js";
import { interestsOf, type Trace } from "./interests.js";
import { PendingChanges } from "./pending-changes.js";

export interface Settings {
  readonly options: GenerateOptions;
  /** With any, nothing is generated until the settings change. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface WatchOptions {
  readonly cwd?: string;
  readonly settingsFile: string;
  /** Called at the start, and when the settings file has changed. */
  readonly loadSettings: () => Promise<Settings>;
  readonly signal: AbortSignal;
}

function faultOf(error: unknown): Diagnostic {
  return error instanceof DiagnosticError ? error.diagnostic : diagnostic("internal-error", { message: String(error) });
}

class Session {
  readonly pending: PendingChanges;
  private readonly watcher = new ChangeWatcher((path) => this.pending.add(path));
  private readonly compile = rememberingCompiler();

  private trace: Trace = { sources: [], lookups: new Set() };

  constructor(
    private readonly cwd: string,
    private readonly options: WatchOptions,
  ) {
    this.pending = new PendingChanges(options.signal);
  }

  /** Tells whether something that the last pass read was not watched at the time. */
  follow({ options }: Settings): boolean {
    return this.watcher.follow(interestsOf(this.cwd, this.options.settingsFile, options, this.trace));
  }

  /** Gives nothing if a source changed meanwhile: what was read may be half of a save, and must not be written. */
  async pass({ options, diagnostics }: Settings): Promise<GenerateResult | undefined> {
    if (diagnostics.length > 0) return abortedBy(diagnostics);
    try {
      const compilation = await this.compile({ ...options, cwd: this.cwd });
      this.trace = compilation;
      // Lets the events in that came while the compiler was busy.
      await delay(1);
      if (!this.pending.isEmpty) return undefined;
      return deliver(this.cwd, compilation, options);
    } catch (error) {
      return abortedBy([faultOf(error)]);
    }
  }

  close(): void {
    this.watcher.close();
  }
}

function isNews({ ok, diagnostics, files }: GenerateResult, last: GenerateResult | undefined): boolean {
  const isShown = (each: Diagnostic): boolean => last?.diagnostics.some((other) => sameJson(each, other)) === true;
  return ok !== last?.ok || files.some(({ action }) => action !== "unchanged") || !diagnostics.every(isShown);
}

/** The result of each pass, until the signal aborts. */
export async function* watch(options: WatchOptions): AsyncGenerator<GenerateResult> {
  const { loadSettings, signal } = options;
  const cwd = workingFolder(options.cwd);
  const session = new Session(cwd, options);
  const settingsChanged = changeDetector(resolve(cwd, options.settingsFile));
  let settings: Settings | undefined;
  let last: GenerateResult | undefined;
  let isAnswerDue = true;
  try {
    while (!signal.aborted) {
      if (settingsChanged() || !settings) settings = await loadSettings();
      const current = settings;
      const result = await session.pass(current);
      const faults: Diagnostic[] = [];
      const mayHaveMissed = attempt(faults, () => session.follow(current));
      if (result && (isAnswerDue || isNews(result, last))) {
        [last, isAnswerDue] = [result, false];
        yield result;
      }
      if (faults.length > 0) yield abortedBy(faults);
      // The pass that makes sure speaks only if it finds something.
      if (mayHaveMissed && session.pending.isEmpty) continue;
      await session.pending.take();
      isAnswerDue = true;
    }
  } finally {
    session.close();
  }
}

/** Gives a function that tells whether the file has changed since that function was last called. */
function changeDetector(path: string): () => boolean {
  let seen: string | undefined;
  return () => {
    const before = seen;
    seen = attempt([], () => readText(".", path)) ?? String(existsSync(path));
    return seen !== before;
  };
}
