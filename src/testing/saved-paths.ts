import { isJsonObject, type JsonObject } from "../core/json.js";
import { EACH, type FieldPath, showPath } from "../core/path.js";
import { readSavedValues } from "../runtime/conversion/annotation.js";
import { isBranch, isFieldStep, ORDER, type Patch } from "../runtime/conversion/patch.js";
import { SAVED_VALUES_PATH } from "./faults.js";
import { fieldPathIn, valueAt } from "./nodes.js";
import type { TestedVersion } from "./version.js";

function pathsIn(patch: Patch, path: FieldPath): FieldPath[] {
  // A patch that only removes what the way back adds holds no value.
  if (!isBranch(patch)) return isJsonObject(patch) && !("value" in patch) ? [] : [path];
  return Object.entries(patch).flatMap(([step, below = null]) =>
    step === ORDER ? [path] : pathsIn(below, [...path, isFieldStep(step) ? step.slice(1) : EACH]),
  );
}

/** The fields of `version` whose values a converted object holds only in its annotation. */
export function savedPathsIn(converted: JsonObject, version: TestedVersion): string[] {
  const patch = readSavedValues(valueAt(converted, SAVED_VALUES_PATH), () => {}).get(version.name);
  return patch === undefined ? [] : pathsIn(patch, []).map((path) => showPath(fieldPathIn(version.layout, path)));
}
