// Upstream: cel-go/interpreter/runtimecost.go CostTracker
import { DEFAULT_RELEASE } from "../../../core/release.js";
import { SERVER_LIMITS } from "../../limits.js";
import { OWN_LIMITS } from "../limits.js";
import { CostExceeded, Undecided } from "../problems.js";
import { BuiltMap, List, Mapping, Optional, type Value } from "./values.js";

/** Reading an element takes about as long as reading this many characters. */
const ELEMENT_WEIGHT = 16;

/** Counts the server's cost for each run, and the real work of all the runs for one resource. */
export class Meter {
  /** The cost of the current run. */
  cost = 0;
  #work = 0;
  readonly #weights = new WeakMap<object, number>();

  constructor(readonly release = DEFAULT_RELEASE) {}

  charge(cost: number): void {
    this.cost += cost;
    if (this.cost > SERVER_LIMITS.runCost) throw new CostExceeded();
  }

  /** Counts real work. Comparing two huge objects costs 1, so the cost limit alone would let a rule run for hours. */
  read(value: Value, times = 1): void {
    this.#work += this.#weigh(value) * times;
    if (this.#work > OWN_LIMITS.work) throw new Undecided("it reads too much data");
  }

  /** Measures a value's size. It accepts plain JSON too, so that an object need not be converted first. */
  #weigh(value: unknown): number {
    if (typeof value === "string" || value instanceof Uint8Array) return value.length;
    if (typeof value !== "object" || value === null) return 1;
    // Each read of a set gives a new list of the same items.
    const key = value instanceof List ? value.items : value;
    let weight = this.#weights.get(key);
    if (weight === undefined) {
      weight = partsOf(value).reduce<number>((sum, part) => sum + ELEMENT_WEIGHT + this.#weigh(part), 1);
      this.#weights.set(key, weight);
    }
    return weight;
  }
}

function partsOf(value: object): readonly unknown[] {
  if (value instanceof List) return value.items;
  if (value instanceof Optional) return [value.value];
  if (value instanceof BuiltMap) return value.keys().flatMap((key) => [key, value.get(key)]);
  return value instanceof Mapping ? [value.data] : Object.values(value);
}
