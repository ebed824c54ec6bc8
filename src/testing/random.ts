import fc from "fast-check";

const BATCH = 64;

const FRACTION = fc.noBias(fc.integer({ min: 0, max: 2 ** 30 - 1 })).map((count) => count / 2 ** 30);

/**
 * Seeded draws from fast-check's arbitraries, one at a time. An object is built from many draws and repaired as it
 * goes, because a filtered arbitrary would never end for a schema that nothing satisfies.
 */
export class Random {
  readonly #batches = new Map<unknown, unknown[]>();
  #seed: number;

  constructor(seed: number) {
    // Neighbouring seeds must not share their batches.
    this.#seed = Math.imul(seed, 0x9e3779b1);
  }

  /** `name` identifies the arbitrary, which is made only when a new batch is needed. */
  draw<Value>(name: string, arbitrary: () => fc.Arbitrary<Value>): Value {
    let batch = this.#batches.get(name);
    if (!batch?.length) {
      batch = fc.sample(arbitrary(), { seed: this.#seed++ | 0, numRuns: BATCH });
      this.#batches.set(name, batch);
    }
    return batch.pop() as Value;
  }

  chance(odds: number): boolean {
    return this.draw("fraction", () => FRACTION) < odds;
  }

  below(count: number): number {
    return Math.floor(this.draw("fraction", () => FRACTION) * count);
  }

  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.below(items.length)];
  }
}
