// What the rewrite of an object would lose. Only paths are reported, since a value may be a secret.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { diffJson, type JsonDifference, type MaybeJson, splitIntoEntries } from "../../core/json-diff.js";
import { type FieldPath, startsWith } from "../../core/path.js";
import { readSavedValues } from "../../runtime/conversion/annotation.js";
import { itemNames } from "../../runtime/conversion/item-names.js";
import { ANYTHING, itemLayout, memberLayout, type SchemaLayout } from "../../runtime/conversion/layout.js";
import { isBranch, type Patch, savedValueOf } from "../../runtime/conversion/patch.js";
import { memberOf } from "../../runtime/conversion/values.js";
import { SAVED_VALUES_ANNOTATION } from "../../schema/conversion-annotations.js";

const ANNOTATIONS = ["metadata", "annotations"];

/** These differ between any two reads or versions. Saved values are compared by what they restore. */
const NOT_COMPARED = [
  ["apiVersion"],
  ...["managedFields", "generation"].map((name) => ["metadata", name]),
  [...ANNOTATIONS, SAVED_VALUES_ANNOTATION],
];

/** The differences in which a value is gone or has changed. One that is added, such as a default, loses nothing. */
function losingDifferences(before: MaybeJson, after: MaybeJson): JsonDifference[] {
  return diffJson(before, after, { pairItems: ([a, b]) => (a?.length === b?.length ? "index" : "whole") })
    .flatMap((difference) => (difference.path[0] === "metadata" && splitIntoEntries(difference)) || [difference])
    .filter((difference) => difference.before !== undefined);
}

function parsed(text: MaybeJson): MaybeJson {
  try {
    return typeof text === "string" ? (JSON.parse(text) as JsonValue) : text;
  } catch {
    return text;
  }
}

/** The values of `before` that `after` does not have. Other webhooks keep fields in an annotation too, as JSON. */
export function lostPaths(before: JsonObject, after: JsonObject): FieldPath[] {
  const isKeptAsJson = (change: JsonDifference): boolean =>
    startsWith(change.path, ANNOTATIONS) &&
    isJsonObject(parsed(change.before)) &&
    losingDifferences(parsed(change.before), parsed(change.after)).length === 0;
  return losingDifferences(before, after)
    .filter((change) => !NOT_COMPARED.some((prefix) => startsWith(change.path, prefix)) && !isKeptAsJson(change))
    .map(({ path }) => path);
}

/** What the object's annotation holds for a version. */
export function savedFor(version: string, object: JsonObject): Patch | undefined {
  const text = [...ANNOTATIONS, SAVED_VALUES_ANNOTATION].reduce<MaybeJson>(memberOf, object);
  return readSavedValues(text, () => {}).get(version);
}

/**
 * The saved values that `value` lacks, though it has a place for them. One whose parent is gone, or that replaces
 * another value, may have been overridden by an edit, which is no loss.
 */
export function unrestoredPaths(
  saved: Patch,
  layout: SchemaLayout,
  value: MaybeJson,
  path: FieldPath = [],
): FieldPath[] {
  if (!isBranch(saved)) {
    const { value: wanted, replaces } = savedValueOf(saved);
    return value === undefined && wanted !== undefined && replaces === undefined ? [path] : [];
  }
  if (isJsonList(value)) {
    return itemNames(layout.keys, value).flatMap((name, index) =>
      unrestoredPaths(saved[name] ?? null, itemLayout(layout), value[index], [...path, index]),
    );
  }
  return Object.entries(isJsonObject(value) ? saved : {}).flatMap(([step, below = null]) => {
    const name = step.slice(".".length);
    return unrestoredPaths(below, memberLayout(layout, name) ?? ANYTHING, memberOf(value, name), [...path, name]);
  });
}
