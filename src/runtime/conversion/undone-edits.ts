import { isJsonList, isJsonObject } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import type { DocumentPath } from "../../core/path.js";
import { isSame, memberOf } from "./values.js";

/**
 * Finds an edit that restoring would undo: a path where converting back gives neither the source's value nor the value
 * that it gives without restoring. That happens when a function prefers a saved field to the one that an edit has set.
 */
export function findUndone(source: MaybeJson, unrestored: MaybeJson, restored: MaybeJson): DocumentPath | undefined {
  if (isSame(restored, source) || isSame(restored, unrestored)) return undefined;
  const within = (step: string | number, ...values: Parameters<typeof findUndone>): DocumentPath[] => {
    const path = findUndone(...values);
    return path ? [[step, ...path]] : [];
  };
  if (isJsonObject(source) && isJsonObject(unrestored) && isJsonObject(restored)) {
    const keys = Object.keys({ ...source, ...restored }).sort();
    return keys.flatMap((key) =>
      within(key, memberOf(source, key), memberOf(unrestored, key), memberOf(restored, key)),
    )[0];
  }
  if (isSame(source, unrestored)) {
    const isAligned = isJsonList(source) && isJsonList(restored) && source.length === restored.length;
    return isAligned ? source.flatMap((item, index) => within(index, item, item, restored[index]))[0] : [];
  }
  // Lists that all differ cannot be compared item by item, so no edit is assumed to be undone.
  return [source, unrestored, restored].some((value) => typeof value === "object" && value !== null) ? undefined : [];
}
