/** Stands for one function of the object. Two values with one term are equal, or both fail. */
export type Term = number;

/** Numbers the terms of one proof, which keeps them small however often one is repeated within another. */
export class TermTable {
  readonly #known = new Map<string, Term>();

  of(...parts: readonly (string | Term)[]): Term {
    const key = JSON.stringify(parts);
    if (!this.#known.has(key)) this.#known.set(key, this.#known.size);
    return this.#known.get(key) as Term;
  }
}
