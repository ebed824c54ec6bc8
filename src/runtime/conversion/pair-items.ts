// Matches a list's items to the items that come back from a round trip through another version. A function may have
// sorted or filtered the list, so positions are not enough.
import { isJsonList, isJsonObject, type JsonValue } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import { keyText } from "./item-names.js";
import { isSame, memberOf, sortedJson } from "./values.js";

type List = readonly JsonValue[];

/** Whether `part` is `whole` with some fields left out. */
function isPartOf(part: MaybeJson, whole: MaybeJson): boolean {
  if (isJsonList(part))
    return isJsonList(whole) && part.length === whole.length && part.every((item, at) => isPartOf(item, whole[at]));
  if (!isJsonObject(part)) return isSame(part, whole);
  return isJsonObject(whole) && Object.keys(part).every((key) => isPartOf(part[key], memberOf(whole, key)));
}

/** The text of each value in an item that is not an object, by its path. */
function leavesOf(value: JsonValue, path = "", leaves = new Map<string, string>()): Map<string, string> {
  if (!isJsonObject(value)) return leaves.set(path, sortedJson(value));
  for (const key of Object.keys(value).sort()) leavesOf(value[key] ?? null, path + JSON.stringify(key), leaves);
  return leaves;
}

/** A text for each item, made of those fields whose values all came back unchanged, in whichever order. */
function survivingContent(originals: List, returned: List): [string[], string[]] {
  const [before, after] = [originals.map((item) => leavesOf(item)), returned.map((item) => leavesOf(item))];
  const unmatched = new Map<string, number>();
  const count = (key: string, change: number): number => {
    unmatched.set(key, (unmatched.get(key) ?? 0) + change);
    return unmatched.get(key) ?? 0;
  };
  const lacking = new Map<string, number>();
  const changed = new Set<string>();
  for (const [path, text] of before.flatMap((leaves) => [...leaves])) {
    count(`${path}:${text}`, 1);
    lacking.set(path, (lacking.get(path) ?? 0) + 1);
  }
  const survivors = new Set<string>();
  for (const [path, text] of after.flatMap((leaves) => [...leaves])) {
    if (count(`${path}:${text}`, -1) < 0) changed.add(path);
    lacking.set(path, (lacking.get(path) ?? 0) - 1);
    survivors.add(path);
  }
  // A field may be missing as often as whole items are, and no more.
  const droppedItems = Math.max(0, originals.length - returned.length);
  const survived = (path: string): boolean =>
    survivors.has(path) && !changed.has(path) && (lacking.get(path) ?? 0) <= droppedItems;
  const textOf = (leaves: Map<string, string>): string => [...leaves].filter(([path]) => survived(path)).join();
  return [before.map(textOf), after.map(textOf)];
}

/** Pairs the items that are still unpaired and have the same text, in their order. */
function pairByText(origins: (number | undefined)[], before: readonly string[], after: readonly string[]): void {
  const taken = new Set(origins);
  const free = new Map<string, number[]>();
  for (const [index, text] of [...before.entries()].reverse()) {
    if (!free.has(text)) free.set(text, []);
    if (!taken.has(index)) free.get(text)?.push(index);
  }
  for (const [index, text] of after.entries()) origins[index] ??= free.get(text)?.pop();
}

/** For each returned item, the index of the original that it came from, if any. */
export function pairItems(keys: readonly string[], originals: List, returned: List): (number | undefined)[] {
  if (isPartOf(returned, originals)) return [...returned.keys()];
  const origins = returned.map((): number | undefined => undefined);
  const keysOf = (items: List): string[] => items.map((item) => keyText(keys, item));
  const originalKeys = keysOf(originals);
  if (keys.length > 0 && new Set(originalKeys).size === originals.length)
    pairByText(origins, originalKeys, keysOf(returned));
  if (origins.includes(undefined)) pairByText(origins, ...survivingContent(originals, returned));
  // If no item was added or dropped, the remaining items are paired in order.
  const blank = (): string => "";
  if (originals.length === returned.length) pairByText(origins, originals.map(blank), returned.map(blank));
  return origins;
}
