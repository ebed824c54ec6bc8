import type { JsonValue } from "../core/json.js";
import { diffJson, type JsonDifference, splitIntoEntries } from "../core/json-diff.js";
import { type FieldPath, showPath, startsWith } from "../core/path.js";

/** The server changes these with every write, so they are never a reason for one. */
const BOOKKEEPING = ["managedFields", "resourceVersion", "generation"].map((name) => ["metadata", name]);

function leafPaths(difference: JsonDifference): FieldPath[] {
  const isItem = typeof difference.path.at(-1) === "number";
  const entries = isItem ? undefined : splitIntoEntries(difference);
  return entries?.length ? entries.flatMap(leafPaths) : [difference.path];
}

/** Where two states of an object differ. A map that was added or removed is named by its entries. */
export function changedPaths(before: unknown, after: unknown): string[] {
  return diffJson(before as JsonValue, after as JsonValue, { pairItems: () => "index" })
    .flatMap(leafPaths)
    .filter((path) => !BOOKKEEPING.some((prefix) => startsWith(path, prefix)))
    .map(showPath);
}
