import { canonicalText, isJsonList, isJsonObject, type JsonObject, type JsonValue, ownValue } from "../../core/json.js";
import { compareText } from "../../core/order.js";

export interface Pair<Item> {
  readonly before: Item;
  readonly after: Item;
}

export interface Pairing<Item> {
  readonly added: readonly Item[];
  readonly removed: readonly Item[];
  readonly kept: readonly Pair<Item>[];
}

/** Matches two collections by key. Each list is in the order of the keys, so the order of the input never shows. */
export function pairUp<Item>(
  before: Iterable<Item>,
  after: Iterable<Item>,
  keyOf: (item: Item) => string = canonicalText,
): Pairing<Item> {
  const byKey = (items: Iterable<Item>): Map<string, Item> =>
    new Map([...items].map((item) => [keyOf(item), item] as const).sort(([a], [b]) => compareText(a, b)));
  const [earlier, later] = [byKey(before), byKey(after)];
  return {
    added: [...later].filter(([key]) => !earlier.has(key)).map(([, item]) => item),
    removed: [...earlier].filter(([key]) => !later.has(key)).map(([, item]) => item),
    kept: [...earlier]
      .filter(([key]) => later.has(key))
      .map(([key, item]) => ({ before: item, after: later.get(key) as Item })),
  };
}

/** The value as the server stores it: without false flags and empty strings, lists and maps. */
function stored(value: JsonValue | undefined): JsonValue | undefined {
  if (isJsonList(value)) return value.length > 0 ? value.map((item) => stored(item) ?? null) : undefined;
  if (!isJsonObject(value)) return value === false || value === "" ? undefined : value;
  const entries = Object.entries(value)
    .map(([key, member]) => [key, stored(member)] as const)
    .filter(([, member]) => member !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function sameSetting(a: JsonValue | undefined, b: JsonValue | undefined): boolean {
  return a === b || canonicalText(stored(a)) === canonicalText(stored(b));
}

/** The keys whose values differ once the server has stored them, sorted. */
export function changedKeys(before: JsonObject, after: JsonObject, ignored: readonly string[] = []): string[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((key) => !ignored.includes(key) && !sameSetting(ownValue(before, key), ownValue(after, key)))
    .sort(compareText);
}
