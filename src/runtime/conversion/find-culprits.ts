// Finds the saved values that cause a conflict, within a limit on the work.
import type { MaybeJson } from "../../core/json-diff.js";
import { CONVERSION_LIMITS } from "./limits.js";

/** The object size from which a quadratic rule, which compares all pairs of items, dominates the time of a trial. */
const SQUARE_FROM = 500;

function sizeOf(value: MaybeJson): number {
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce((sum: number, member: MaybeJson) => sum + sizeOf(member), 1);
}

export interface Culprits<Suspect> {
  readonly culprits: ReadonlySet<Suspect>;
  /** False if the search gave up, in which case `culprits` includes untested suspects. */
  readonly isComplete: boolean;
}

/** All searches of one restoration share one budget of trials. Each trial restores and checks the whole body. */
export class CulpritSearch {
  #trials: number;

  constructor(body: MaybeJson) {
    const size = sizeOf(body);
    const work = size + size ** 2 / SQUARE_FROM;
    this.#trials = Math.min(CONVERSION_LIMITS.trials, Math.floor(CONVERSION_LIMITS.trialWork / work));
  }

  /** Finds a small set of suspects whose removal makes a trial pass. The trial must pass with all of them removed. */
  find<Suspect>(suspects: readonly Suspect[], passes: (removed: ReadonlySet<Suspect>) => boolean): Culprits<Suspect> {
    // There is usually one culprit. Trying each alone first also keeps together values that depend on one another.
    for (const suspect of suspects.length <= this.#trials / 3 ? suspects : []) {
      this.#trials--;
      if (passes(new Set([suspect]))) return { culprits: new Set([suspect]), isComplete: true };
    }
    let culprits: ReadonlySet<Suspect> = new Set(suspects);
    let isComplete = true;
    const clearHalves = (group: readonly Suspect[]): void => {
      const middle = group.length >> 1;
      for (const half of group.length > 1 ? [group.slice(0, middle), group.slice(middle)] : []) {
        isComplete &&= this.#trials-- > 0;
        if (!isComplete) return;
        const rest = new Set(culprits);
        for (const suspect of half) rest.delete(suspect);
        if (passes(rest)) culprits = rest;
        else clearHalves(half);
      }
    };
    clearHalves(suspects);
    return { culprits, isComplete };
  }
}
