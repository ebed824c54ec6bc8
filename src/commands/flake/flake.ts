import {
  attemptAsync,
  collectInto,
  type Diagnostic,
  diagnostic,
  DiagnosticError,
  type DiagnosticReporter,
} from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import { compareText, groupBy } from "../../core/order.js";
import { join, resolve } from "../../core/portable-path.js";
import { applySeverityPolicy, type SeverityOptions, unknownCodes, type Verdict, verdict } from "../../core/verdict.js";
import { workingFolder } from "../../host/files.js";
import type { FlakeSignal } from "../../host/processes/run-command.js";
import { DEFAULT_OUT } from "../../project/options.js";
import { HIDDEN_LINES } from "../../schema/secrets.js";
import { checkRunCount, flakeRateRuledOut } from "../verify/run-count.js";
import { mayHoldSecret } from "./hide-secrets.js";
import { type History, type Output, outputKey } from "./history.js";
import { keepOutput, prepareKeep } from "./keep.js";
import { FLAKE_LIMITS } from "./limits.js";
import { repeat, type RepeatPlan } from "./repeat.js";
import { OUT_PLACEHOLDER } from "./snapshot.js";
import { type DescribedVariation, type FlakeVariation, variationsIn } from "./variations.js";

const DEFAULT_RUNS = 10;
const MIN_RUNS = 2;

/** In fewer runs, a command with two equally likely outputs gives only one of them more than 5% of the time. */
const MIN_CONCLUSIVE_RUNS = 6;

export interface FlakeOptions extends SeverityOptions {
  /** The program and its arguments. `{out}` in any of them becomes a fresh folder for each run. */
  readonly command: readonly string[];
  /** Where the command runs, and what the other paths are relative to. Default: the process's working folder. */
  readonly cwd?: string;
  /** The folder to read after each run, if the command has no `{out}`. Default: `config/crd/bases`. */
  readonly out?: string;
  /** Default: 10. */
  readonly runs?: number;
  /** For each run. Default: none. */
  readonly timeoutSeconds?: number;
  /** Stops at the first run that differs. */
  readonly failFast?: boolean;
  /** A folder for one copy of each distinct output. */
  readonly keep?: string;
  /** An `AbortSignal` that ends the command and removes the temporary folder. */
  readonly signal?: FlakeSignal;
  /** Called after each run. */
  readonly onProgress?: (done: number, total: number) => void;
}

export interface FlakeResult extends Verdict {
  /** How many runs were compared. */
  readonly runs: number;
  /** How many of them wrote no file, and so may have done no work. */
  readonly idleRuns: number;
  /** The distinct outputs, the most frequent first. Runs count from 1. */
  readonly outputs: readonly { readonly runs: number; readonly firstRun: number; readonly kept?: string }[];
  readonly variations: readonly FlakeVariation[];
  /** If enough runs wrote files, and all agreed: a flake at this rate or more, between 0 and 1, is ruled out with 95% confidence. */
  readonly flakeRateRuledOut?: number;
}

/** `runs: 1` is a setting for `verify`, which has the files to compare one run with. Here it means two. */
const runCount = ({ runs = DEFAULT_RUNS }: FlakeOptions): number => (runs === 1 ? MIN_RUNS : runs);

function planFor(options: FlakeOptions, runs: number): RepeatPlan {
  const { command, timeoutSeconds = Infinity } = options;
  if (!command[0])
    throw new DiagnosticError("usage", { message: "There is no command to run.", fix: "Put it after --." });
  checkRunCount(runs, MIN_RUNS);
  if (!(timeoutSeconds > 0))
    throw new DiagnosticError("usage", { message: `timeoutSeconds must be more than 0, not ${timeoutSeconds}.` });
  const cwd = workingFolder(options.cwd);
  const hasPlaceholder = command.some((word) => word.includes(OUT_PLACEHOLDER));
  return { ...options, cwd, runs, sharedFolder: hasPlaceholder ? undefined : resolve(cwd, options.out ?? DEFAULT_OUT) };
}

/** The limit applies to each code separately, so that an allowed code cannot crowd out another. */
function reportVariations(file: string, found: readonly DescribedVariation[], report: DiagnosticReporter): void {
  for (const alike of groupBy(found, ({ code }) => code).values()) {
    for (const { code, message, detail, path } of alike.slice(0, FLAKE_LIMITS.pathsShown))
      report(code, { message, detail, at: { file }, path });
    const more = alike.length - FLAKE_LIMITS.pathsShown;
    const fix = "--format json lists them all under variations.";
    if (more > 0)
      report(alike[0].code, { message: `${file} varies in the same way at ${more} more paths.`, at: { file }, fix });
  }
}

function compare(
  { cwd, sharedFolder }: RepeatPlan,
  history: History,
  outputs: readonly Output[],
  report: DiagnosticReporter,
): FlakeVariation[] {
  const shown = (name: string): string =>
    sharedFolder === undefined ? name : shownPath(cwd, join(sharedFolder, name));
  for (const file of history.writtenOnce().map(shown)) {
    const message = `Only the first run wrote ${file}. Either it comes and goes, or the command skips writing it when it is unchanged.`;
    report("written-once", { message, at: { file } });
  }
  const names = [...new Set(outputs.flatMap((output) => [...output.keys()]))].sort(compareText);
  return names.flatMap((name) => {
    const found = variationsIn(
      shown(name),
      outputs.map((output) => output.get(name)),
    );
    reportVariations(shown(name), found, report);
    return found.map(({ variation }) => variation);
  });
}

function distinctOutputs(cwd: string, outputs: readonly Output[], keep: string | undefined): FlakeResult["outputs"] {
  return [...groupBy(outputs, outputKey).values()]
    .sort((a, b) => b.length - a.length)
    .map((same) => ({
      runs: same.length,
      firstRun: outputs.indexOf(same[0]) + 1,
      ...(keep !== undefined && { kept: keepOutput(cwd, keep, same[0]) }),
    }));
}

/** A run that wrote no file may have skipped its work, as `make` does, and then agrees with any other. */
function nothingCompared(runs: number, workingRuns: number): Diagnostic {
  return diagnostic("nothing-judged", {
    message: `${workingRuns === 0 ? "None" : "Only one"} of the ${runs} runs wrote a file, so nothing was compared.`,
    fix: "Put {out} in the command, or force its work, as make -B does. If it only skips unchanged files, pass --allow nothing-judged.",
  });
}

async function runAndCompare(options: FlakeOptions): Promise<FlakeResult> {
  const plan = planFor(options, runCount(options));
  const keep = options.keep === undefined ? undefined : resolve(plan.cwd, options.keep);
  if (keep !== undefined) prepareKeep(plan.cwd, keep);
  const history = await repeat(plan);
  const outputs = history.outputs();
  const found: Diagnostic[] = [];
  const variations = compare(plan, history, outputs, collectInto(found));
  const workingRuns = history.runs - history.idleRuns();
  if (variations.length === 0 && workingRuns < 2) found.push(nothingCompared(history.runs, workingRuns));
  const diagnostics = applySeverityPolicy(found, options);
  const isConclusive = variations.length === 0 && workingRuns >= MIN_CONCLUSIVE_RUNS;
  return {
    ...verdict(diagnostics, diagnostics.some(({ code }) => code.startsWith("flaky-")) ? "failed" : "aborted"),
    runs: history.runs,
    idleRuns: history.idleRuns(),
    outputs: distinctOutputs(plan.cwd, outputs, keep),
    variations,
    ...(isConclusive && { flakeRateRuledOut: flakeRateRuledOut(workingRuns) }),
  };
}

/** A command that fails may have printed its manifests, as `helm template --debug` does. */
function withoutSecretOutput(found: Diagnostic): Diagnostic {
  return found.detail && mayHoldSecret(found.detail) ? { ...found, detail: HIDDEN_LINES } : found;
}

export async function flake(options: FlakeOptions): Promise<FlakeResult> {
  const diagnostics = unknownCodes(options);
  const result = diagnostics.length > 0 ? undefined : await attemptAsync(diagnostics, () => runAndCompare(options));
  return (
    result ?? {
      ...verdict(diagnostics.map(withoutSecretOutput), "aborted"),
      runs: 0,
      idleRuns: 0,
      outputs: [],
      variations: [],
    }
  );
}
