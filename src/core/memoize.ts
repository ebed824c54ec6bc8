/**
 * Remembers the results of `compute` for the `limit` keys that were used last. Keys may come from users' resources,
 * so a cache without a limit would grow for as long as an operator runs.
 */
export function memoizeRecent<Result>(limit: number, compute: (key: string) => Result): (key: string) => Result {
  // A Map keeps the order of insertion, so its first key is the one that was used longest ago.
  const results = new Map<string, Result>();
  return (key) => {
    const result = results.has(key) ? (results.get(key) as Result) : compute(key);
    results.delete(key);
    results.set(key, result);
    if (results.size > limit) results.delete(results.keys().next().value as string);
    return result;
  };
}

export interface Memory<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** Returns what `memory` has for `key`. If it has nothing, the value is computed and put there. */
export function remembered<Key, Value>(memory: Memory<Key, Value>, key: Key, compute: (key: Key) => Value): Value {
  let value = memory.get(key);
  if (value === undefined) memory.set(key, (value = compute(key)));
  return value;
}
