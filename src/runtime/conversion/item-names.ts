// Names the items of a list by their keys or their content, so that a saved value finds its item wherever that moves.
import { isJsonList, isJsonObject, type JsonValue } from "../../core/json.js";
import { groupBy } from "../../core/order.js";
import { showValue } from "../../core/show-value.js";
import { digestOf } from "./digest.js";
import { memberOf, sortedJson } from "./values.js";

const LONGEST_SPELLED_OUT = 40;
const HASH_DIGITS = 12;

/**
 * The suffix for identical items, called twins, as in `[#3f2a 1/2]`: the item's position among them, and their count.
 */
const TWIN = / (\d+)\/(\d+)\]$/;

/** As in `port=53,protocol=UDP`. It is empty for an item that has none of the keys. */
export function keyText(keys: readonly string[], item: JsonValue): string {
  let text = "";
  for (const key of keys) {
    const value = memberOf(item, key);
    if (value !== undefined) text += `${text && ","}${key}=${showValue(value)}`;
  }
  return text;
}

function contentText(item: JsonValue): string {
  const text = isJsonObject(item) || isJsonList(item) ? undefined : showValue(item);
  if (text !== undefined && text.length <= LONGEST_SPELLED_OUT) return text;
  return `#${digestOf(sortedJson(item), HASH_DIGITS)}`;
}

function countsOf(texts: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

/** A different name for each item. Keys that repeat identify nothing, so those items go by their content too. */
export function itemNames(keys: readonly string[], items: readonly JsonValue[]): string[] {
  const keyTexts = items.map((item) => keyText(keys, item));
  const distinct = new Set(keyTexts);
  if (distinct.size === items.length && !distinct.has("")) return keyTexts.map((text) => `[${text}]`);
  const keyCounts = countsOf(keyTexts);
  const texts = keyTexts.map((text, index) =>
    text !== "" && keyCounts.get(text) === 1 ? text : contentText(items[index] ?? null),
  );
  const counts = countsOf(texts);
  const turns = new Map<string, number>();
  return texts.map((text) => {
    const count = counts.get(text) ?? 1;
    if (count === 1) return `[${text}]`;
    const turn = (turns.get(text) ?? 0) + 1;
    turns.set(text, turn);
    return `[${text} ${turn}/${count}]`;
  });
}

function parseName(name: string): { readonly name: string; readonly stem: string; turn: number; count: number } {
  const [suffix = "]", turn = 1, count = 1] = TWIN.exec(name) ?? [];
  return { name, stem: name.slice(0, -suffix.length), turn: Number(turn), count: Number(count) };
}

/** What the name of an item has in common with those of its twins. */
export const stemOf = (name: string): string => parseName(name).stem;

/** Whether the item is named by its content, so that any edit renames it. */
export function isNamedByContent(keys: readonly string[], name: string): boolean {
  return keys.length === 0 || name.startsWith("[#");
}

/**
 * Maps each item's current name to the name under which its values were saved. The two differ when twins were added or
 * removed. It is unknown which twin was removed, so the rest keep their values only if `areAlike` says that all had the
 * same.
 */
export function savedNames(
  current: readonly string[],
  saved: readonly string[],
  areAlike: (names: readonly string[]) => boolean,
): readonly (string | undefined)[] {
  if (![current, saved].some((names) => names.some((name) => TWIN.test(name)))) return current;
  const groups = new Map(
    [...groupBy(saved, (name) => parseName(name).stem)].map(([stem, names]) => {
      const { count } = parseName(names[0]);
      return [stem, { count, isUniform: names.length === count && areAlike(names) }];
    }),
  );
  return current.map(parseName).map(({ stem, turn, count }) => {
    const before = groups.get(stem);
    if (!before || turn > before.count || (count < before.count && !before.isUniform)) return undefined;
    return before.count === 1 ? `${stem}]` : `${stem} ${turn}/${before.count}]`;
  });
}
