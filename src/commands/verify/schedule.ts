// Shares the runs out among this process and others, one for each core.
import { groupBy } from "../../core/order.js";
import type { Job } from "./generator.js";
import { type Surroundings, surroundingsOf } from "./surroundings.js";
import { runInWorker, type RunListener } from "./worker-process.js";

/** Fewer runs than this are done sooner than another process is started. */
const LEAST_BATCH = 10;

export interface Batch {
  readonly seeds: readonly number[];
  readonly surroundings?: Surroundings;
}

export interface Schedule {
  /** For this process. */
  readonly here: readonly number[];
  /** One process each, the longest first. */
  readonly elsewhere: readonly Batch[];
}

export function schedule(seeds: readonly number[], cores: number): Schedule {
  const size = Math.max(LEAST_BATCH, Math.ceil(seeds.length / cores));
  const groups = groupBy(seeds, (seed) => JSON.stringify(surroundingsOf(seed) ?? {}));
  const batches = [...groups.values()].flatMap((group) =>
    Array.from({ length: Math.ceil(group.length / size) }, (_, index) => ({
      seeds: group.slice(index * size, (index + 1) * size),
      surroundings: surroundingsOf(group[0]),
    })),
  );
  const own = batches.find(({ surroundings }) => !surroundings);
  const elsewhere = batches.filter((batch) => batch !== own).sort((a, b) => b.seeds.length - a.seeds.length);
  return { here: own?.seeds ?? [], elsewhere };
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
    for (const { seeds, surroundings = {} } of waiting) await runInWorker({ job, seeds }, surroundings, onRun, signal);
  };
  await Promise.all(Array.from({ length: processes }, work));
}
