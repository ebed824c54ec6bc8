// The search for the saved values that are to blame for a conflict, within a bound on its work.
import type { MaybeJson } from "../../core/json-diff.js";
import { CONVERSION_LIMITS } from "./limits.js";

/** The number of values at which a rule that compares each item with each other takes as long as all else in a trial. */
const SQUARE_FROM = 500;

function sizeOf(value: MaybeJson): number {
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce((sum: number, member: MaybeJson) => sum + sizeOf(member), 1);
}

export interface Culprits<Suspect> {
  readonly culprits: ReadonlySet<Suspect>;
  /** It is false if the search gave up, and blames some that it has not tried. */
  readonly isComplete: boolean;
}

/** The searches of one restoration share their trials. Each trial restores and checks the whole body. */
export class CulpritSearch {
  #trials: number;

  constructor(body: MaybeJson) {
    const size = sizeOf(body);
    const work = size + size ** 2 / SQUARE_FROM;
    this.#trials = Math.min(CONVERSION_LIMITS.trials, Math.floor(CONVERSION_LIMITS.trialWork / work));
  }

  /** Finds few suspects whose removal makes a trial pass, as it does with all of them removed. */
  find<Suspect>(suspects: readonly Suspect[], passes: (removed: ReadonlySet<Suspect>) => boolean): Culprits<Suspect> {
    // One culprit is usual, and trying each alone also keeps together the values that need one another.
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
