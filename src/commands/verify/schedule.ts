// Divides the runs between this process and worker processes, one process for each core.
import { groupBy } from "../../core/order.js";
import { environmentOf, type RunEnvironment } from "./environment.js";
import type { Job } from "./generator.js";
import { runInWorker, type RunListener } from "./worker-process.js";

/** Starting a process takes about as long as this many runs, so a smaller batch is not split. */
const MIN_BATCH_SIZE = 10;

export interface Batch {
  readonly seeds: readonly number[];
  readonly environment?: RunEnvironment;
}

export interface Schedule {
  /** The seeds that this process runs. */
  readonly inProcess: readonly number[];
  /** Each batch gets a process of its own. The longest comes first. */
  readonly inWorkers: readonly Batch[];
}

export function schedule(seeds: readonly number[], cores: number): Schedule {
  const size = Math.max(MIN_BATCH_SIZE, Math.ceil(seeds.length / cores));
  const groups = groupBy(seeds, (seed) => JSON.stringify(environmentOf(seed) ?? {}));
  const batches = [...groups.values()].flatMap((group) =>
    Array.from({ length: Math.ceil(group.length / size) }, (_, index) => ({
      seeds: group.slice(index * size, (index + 1) * size),
      environment: environmentOf(group[0]),
    })),
  );
  const own = batches.find(({ environment }) => !environment);
  const inWorkers = batches.filter((batch) => batch !== own).sort((a, b) => b.seeds.length - a.seeds.length);
  return { inProcess: own?.seeds ?? [], inWorkers };
}

export async function runBatches(
  job: Job,
  batches: readonly Batch[],
  processes: number,
  onRun: RunListener,
  signal: AbortSignal,
): Promise<void> {
  const waiting = batches.values();
  const work = async (): Promise<void> => {
    for (const { seeds, environment = {} } of waiting) await runInWorker({ job, seeds }, environment, onRun, signal);
  };
  await Promise.all(Array.from({ length: processes }, work));
}
