import { remembered } from "../../../../core/memoize.js";

/** Identifies an expression over the object. Two values with the same term are equal, or both fail. */
export type Term = number;

/** Numbers the terms of one proof, which keeps them small however often one is repeated within another. */
export class TermTable {
  readonly #known = new Map<string, Term>();

  of(...parts: readonly (string | Term)[]): Term {
    return remembered(this.#known, JSON.stringify(parts), () => this.#known.size);
  }
}
