// Does all the runs of one `verify`.
import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Diagnostic } from "../../core/diagnostic.js";
import { hasErrors } from "../../core/verdict.js";
import type { CrdFile } from "../../emit/crd-file.js";
import type { AloneComparison } from "./alone.js";
import type { Runner } from "./blame.js";
import { type Generator, type Job, loadGenerator, requestFor } from "./generator.js";
import { Outputs } from "./outputs.js";
import { runBatches, schedule } from "./schedule.js";
import { type Surroundings, surroundingsOf } from "./surroundings.js";
import { runInWorker, type RunListener } from "./worker-process.js";

export interface TrialPlan {
  readonly job: Job;
  readonly seed: number;
  readonly runs: number;
  /** A generator that is a function, and so cannot leave this process. */
  readonly local?: Generator;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface Trial {
  readonly outputs: Outputs;
  readonly alone: AloneComparison;
  /** How many runs had another working folder, locale, time zone and hash seed. */
  readonly movedRuns: number;
  /** For further experiments. */
  readonly runner: Runner;
}

function runnerFor({ job, local }: TrialPlan, generator: Generator): Runner {
  const elsewhere = async (seed: number, surroundings: Surroundings): Promise<readonly CrdFile[]> => {
    let result: readonly CrdFile[] = [];
    await runInWorker({ job, seeds: [seed] }, surroundings, (_seed, files) => (result = files));
    return result;
  };
  return { here: async (seed) => (await generator(requestFor(job, seed))).files, ...(!local && { elsewhere }) };
}

/** Gives nothing if the sources have an error. A later run that fails has no files, and so shows as a flake. */
export async function runTrial(plan: TrialPlan, diagnostics: Diagnostic[]): Promise<Trial | undefined> {
  const { job, seed: firstSeed, runs, local, onProgress } = plan;
  const seeds = Array.from({ length: runs }, (_, index) => firstSeed + index);
  const cores = availableParallelism();
  const { here, elsewhere } = local ? { here: seeds, elsewhere: [] } : schedule(seeds, cores);
  const outputs = new Outputs();
  const record: RunListener = (seed, files) => {
    outputs.add(seed, files);
    onProgress?.(outputs.runs, runs);
  };

  const stop = new AbortController();
  setMaxListeners(cores, stop.signal);
  const workers = runBatches(job, elsewhere, Math.max(1, cores - 1), record, stop.signal);
  workers.catch(() => stop.abort());
  try {
    // The workers get their assignments before this process is busy.
    await setImmediate();
    const generator = local ?? (await loadGenerator(job));
    // The first seed always runs here as well, so that diagnostics name files as the user sees them.
    const first = await generator(requestFor(job, firstSeed));
    diagnostics.push(...first.diagnostics);
    if (hasErrors(diagnostics)) return undefined;
    const { compareAlone } = await import("./alone.js");
    const alone = await compareAlone(job, firstSeed, first, local || job.module ? generator : undefined);
    const runner = runnerFor(plan, generator);
    for (const seed of here) {
      await setImmediate();
      if (stop.signal.aborted) break;
      record(seed, seed === firstSeed ? first.files : await runner.here(seed));
    }
    await workers;
    return { outputs, alone, runner, movedRuns: local ? 0 : seeds.filter(surroundingsOf).length };
  } finally {
    stop.abort();
  }
}
