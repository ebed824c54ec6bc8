import { resolve } from "node:path";
import {
  attemptAsync,
  collectInto,
  type Diagnostic,
  DiagnosticError,
  type DiagnosticReporter,
} from "../../core/diagnostic.js";
import { applySeverityPolicy, type Verdict, verdict } from "../../core/verdict.js";
import { workingFolder } from "../../host/files.js";
import { DEFAULT_OUT, type SourceOptions } from "../generate/options.js";
import { OutputFolder } from "../generate/output-folder.js";
import { Investigation } from "./blame.js";
import { compareWithFile, type FileState, reportLeftover } from "./drift.js";
import { reportFlake, reportSiblingEffect, type VerifyFlake } from "./flakes.js";
import { type Generator, moduleUrl } from "./generator.js";
import { checkRunCount, flakeRateRuledOut } from "./repeating.js";
import { runTrial, type Trial, type TrialPlan } from "./trial.js";

const DEFAULT_RUNS = 5;
const DEFAULT_SEED = 1;

export interface VerifyOptions extends SourceOptions {
  /** Default: 5. */
  readonly runs?: number;
  /** The first run's seed; each further run takes the next number. Default: 1. */
  readonly seed?: number;
  /**
   * Does each run in the place of crdgen's own generator: a function, or the path or `file:` URL of a module whose
   * default export is one. Only a module can be run in other processes.
   */
  readonly generator?: Generator | string;
  /** Called after each run. */
  readonly onProgress?: (done: number, total: number) => void;
}

export interface VerifyResult extends Verdict {
  readonly runs: number;
  readonly seed: number;
  readonly files: readonly { readonly file: string; readonly state: FileState }[];
  readonly flakes: readonly VerifyFlake[];
  /** What the runs show, if none of them differed. */
  readonly evidence?: {
    /** A flake at this rate or more, between 0 and 1, is ruled out with 95% confidence. */
    readonly flakeRateRuledOut: number;
    /** How many runs had another working folder, locale, time zone and hash seed. */
    readonly movedRuns: number;
    /** The versions that are the same alone as beside their siblings. */
    readonly versionsAlone: readonly string[];
  };
}

type Comparison = Pick<VerifyResult, "files" | "flakes">;

function planFor(options: VerifyOptions, runs: number, seed: number): TrialPlan {
  checkRunCount(runs, 1);
  if (!Number.isSafeInteger(seed + runs) || seed < 0)
    throw new DiagnosticError("usage", { message: `seed must be a whole number from 0 up, not ${seed}.` });
  const { generator, onProgress, paths, out, maxDescriptionLength, headerFile, allow, strict } = options;
  const cwd = workingFolder(options.cwd);
  const job = { options: { cwd, paths, out, maxDescriptionLength, headerFile, allow, strict } };
  return typeof generator === "string"
    ? { job: { ...job, module: moduleUrl(cwd, generator) }, seed, runs, onProgress }
    : { job, seed, runs, onProgress, local: generator };
}

async function compare(
  folder: OutputFolder,
  trial: Trial,
  { job, seed }: TrialPlan,
  report: DiagnosticReporter,
): Promise<Comparison> {
  const { options } = job;
  const investigation = new Investigation(trial.runner);
  const names = trial.outputs.names();
  const files: Comparison["files"][number][] = [];
  const flakes: VerifyFlake[] = [];
  for (const name of names) {
    const file = folder.shown(name);
    const committed = folder.read(name)?.text;
    // A run that agrees with the file is never the odd one, for its replay would pass.
    const [usual, odd, ...others] = trial.outputs
      .variantsOf(name)
      .sort((a, b) => Number(b.text === committed) - Number(a.text === committed));
    const found = trial.alone.effects
      .filter((effect) => effect.name === name)
      .map((effect) => reportSiblingEffect(file, effect, seed, options, report));
    if (usual && odd) {
      const blame = await investigation.blame(name, usual, odd);
      found.push(reportFlake(file, [usual, odd, ...others], blame, options, report));
    }
    const text = usual?.text ?? "";
    files.push({ file, state: found.length > 0 ? "flaky" : compareWithFile(folder, { name, text }, options, report) });
    flakes.push(...found);
  }
  for (const name of folder.leftovers(names)) {
    reportLeftover(folder, name, options, report);
    files.push({ file: folder.shown(name), state: "leftover" });
  }
  return { files, flakes };
}

export async function verify(options: VerifyOptions): Promise<VerifyResult> {
  const { runs = DEFAULT_RUNS, seed = DEFAULT_SEED } = options;
  const diagnostics: Diagnostic[] = [];
  const result = await attemptAsync(diagnostics, async (): Promise<VerifyResult | undefined> => {
    const plan = planFor(options, runs, seed);
    const { cwd } = plan.job.options;
    const folder = new OutputFolder(cwd, resolve(cwd, options.out ?? DEFAULT_OUT));
    const trial = await runTrial(plan, diagnostics);
    if (!trial) return undefined;
    const found: Diagnostic[] = [];
    const comparison = await compare(folder, trial, plan, collectInto(found));
    const { movedRuns, alone } = trial;
    const evidence = { flakeRateRuledOut: flakeRateRuledOut(runs), movedRuns, versionsAlone: alone.versions };
    return {
      ...verdict([...diagnostics, ...applySeverityPolicy(found, options)], "failed"),
      runs,
      seed,
      ...comparison,
      ...(comparison.flakes.length === 0 && { evidence }),
    };
  });
  return result ?? { ...verdict(diagnostics, "aborted"), runs, seed, files: [], flakes: [] };
}
