// Changes to settings that have no dedicated rule or message.
import { type JsonObject, type JsonValue, ownValue, showJson } from "../../core/json.js";
import type { ChangedValues, ChangeFinding } from "./change.js";
import { changedKeys, type Pair } from "./pair-up.js";

/** As in `changed from none to 3`. */
export function showChange(before: JsonObject, after: JsonObject, key: string): string {
  const show = (object: JsonObject): string =>
    ownValue(object, key) === undefined ? "none" : showJson(ownValue(object, key));
  return `changed from ${show(before)} to ${show(after)}`;
}

/** The two values of a key, each under `name`. */
export function valuesOf(before: JsonObject, after: JsonObject, key: string, name = key): ChangedValues {
  const named = (value: JsonValue | undefined): JsonObject | undefined =>
    value === undefined ? undefined : { [name]: value };
  return { old: named(ownValue(before, key)), new: named(ownValue(after, key)) };
}

/** The changes to those keys of the object at `path` that are not `known`. */
export function unknownChanges(
  owner: string,
  path: readonly string[],
  { before, after }: Pair<JsonObject>,
  known: readonly string[],
): ChangeFinding[] {
  return changedKeys(before, after, known).map((key) => ({
    code: "unknown-change",
    message: `${owner}'s ${[...path, key].join(".")} ${showChange(before, after, key)}.`,
    at: [...path, key],
    values: valuesOf(before, after, key, [...path, key].join(".")),
  }));
}
