/** Remembers the most recently used results only, so that a process which runs for months does not grow. */
export class RecentCache<Key, Value> {
  /** A Map keeps the order of insertion, so the first entry is the one that has gone unused for longest. */
  private readonly entries = new Map<Key, Value>();

  constructor(private readonly limit: number) {}

  /** The remembered value, or else what `compute` gives. Nothing is remembered if it throws. */
  get(key: Key, compute: (key: Key) => Value): Value {
    const value = this.entries.has(key) ? (this.entries.get(key) as Value) : compute(key);
    this.entries.delete(key);
    this.entries.set(key, value);
    if (this.entries.size > this.limit) this.entries.delete(this.entries.keys().next().value as Key);
    return value;
  }
}
