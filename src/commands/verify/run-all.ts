// Does all the runs of one `verify`.
import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Diagnostic } from "../../core/diagnostic.js";
import { hasErrors } from "../../core/verdict.js";
import type { CrdFile } from "../../emit/crd-file.js";
import type { AloneComparison } from "./alone.js";
import { environmentOf, type EnvironmentPart, type Observation, type RunEnvironment, variedIn } from "./environment.js";
import type { Runner } from "./find-cause.js";
import { type Generator, type Job, loadGenerator, requestFor, type RunOutput } from "./generator.js";
import { runBatches, schedule } from "./schedule.js";
import type { SecondOpinion } from "./second-opinion/second-opinion.js";
import { VariantLog } from "./variants.js";
import { runInWorker, type RunListener } from "./worker-process.js";

export interface RunPlan {
  readonly job: Job;
  readonly seed: number;
  readonly runs: number;
  /** A generator that was given as a function. It cannot be sent to a worker, so all its runs are in this process. */
  readonly local?: Generator;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface RunResults {
  readonly outputs: VariantLog;
  readonly alone: AloneComparison;
  readonly secondOpinion: SecondOpinion;
  readonly misprints: readonly Diagnostic[];
  /** How many runs had another environment, and what was different in each of them. */
  readonly movedRuns: number;
  readonly varied: readonly EnvironmentPart[];
  /** Repeats a run, to find the cause of a flake. */
  readonly runner: Runner;
}

function runnerFor({ job, local }: RunPlan, generator: Generator): Runner {
  const inWorker = async (seed: number, environment: RunEnvironment): Promise<readonly CrdFile[]> => {
    let result: readonly CrdFile[] = [];
    await runInWorker({ job, seeds: [seed] }, environment, (_seed, files) => (result = files));
    return result;
  };
  return { inProcess: async (seed) => (await generator(requestFor(job, seed))).files, ...(!local && { inWorker }) };
}

/** Looks for faults that every run shares. The workers go on with their runs meanwhile. */
async function checkFirstRun(
  { job, seed }: RunPlan,
  output: RunOutput,
  custom: Generator | undefined,
): Promise<Pick<RunResults, "alone" | "secondOpinion" | "misprints">> {
  const { readFirstRun } = await import("./first-run.js");
  const { compareAlone } = await import("./alone.js");
  const { secondOpinionOn } = await import("./second-opinion/for-run.js");
  const { readBack } = await import("./read-back.js");
  const first = await readFirstRun(job, output, custom !== undefined);
  return {
    alone: await compareAlone(job, seed, first, custom),
    secondOpinion: secondOpinionOn(job, first),
    // Another generator may print as it likes.
    misprints: custom ? [] : readBack(first.compiled, output.files),
  };
}

/** Returns undefined if the sources have an error. If only a later run fails, its missing files are reported as a flake. */
export async function runAll(plan: RunPlan, diagnostics: Diagnostic[]): Promise<RunResults | undefined> {
  const { job, seed: firstSeed, runs, local, onProgress } = plan;
  const seeds = Array.from({ length: runs }, (_, index) => firstSeed + index);
  const cores = availableParallelism();
  const { inProcess, inWorkers } = local ? { inProcess: seeds, inWorkers: [] } : schedule(seeds, cores);
  const outputs = new VariantLog();
  const moved: Observation[] = [];
  const record: RunListener = (seed, files, observed) => {
    if (observed && environmentOf(seed)) moved.push(observed);
    outputs.add(seed, files);
    onProgress?.(outputs.runs, runs);
  };

  const stop = new AbortController();
  setMaxListeners(cores, stop.signal);
  const workers = runBatches(job, inWorkers, Math.max(1, cores - 1), record, stop.signal);
  workers.catch(() => stop.abort());
  try {
    // Lets the workers receive their assignments before compiling blocks this process.
    await setImmediate();
    const generator = await loadGenerator(job, local);
    // The first seed always runs in this process as well, so that diagnostics name files as the user sees them.
    const first = await generator(requestFor(job, firstSeed));
    diagnostics.push(...first.diagnostics);
    if (hasErrors(diagnostics)) return undefined;
    const checks = await checkFirstRun(plan, first, local || job.module ? generator : undefined);
    const runner = runnerFor(plan, generator);
    for (const seed of inProcess) {
      await setImmediate();
      if (stop.signal.aborted) break;
      record(seed, seed === firstSeed ? first.files : await runner.inProcess(seed));
    }
    await workers;
    return { outputs, ...checks, runner, movedRuns: moved.length, varied: variedIn(moved) };
  } finally {
    stop.abort();
  }
}
