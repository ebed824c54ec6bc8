// The annotation that holds a patch for each version that would otherwise lose something.
import { isJsonList, isJsonObject, type JsonValue } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import { SAVED_VALUES_ANNOTATION } from "../../schema/conversion-annotations.js";
import { fromWireJson } from "../cluster/wire-json.js";
import { CONVERSION_LIMITS } from "./limits.js";
import { isBranch, isFieldStep, isItemStep, ORDER, type Patch } from "./patch.js";
import type { Warn } from "./types.js";
import { memberOf, sortedJson } from "./values.js";

/** Patches by the name of the version that they restore. */
export type SavedValues = Map<string, Patch>;

/** Room for the keys that a patch puts around a value. */
const MAX_DEPTH = CONVERSION_LIMITS.depth + 4;

function isFiniteJson(value: MaybeJson, depth: number): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null) return true;
  return depth < MAX_DEPTH && Object.values(value).every((member: MaybeJson) => isFiniteJson(member, depth + 1));
}

const isNameList = (value: MaybeJson): boolean => isJsonList(value) && value.every((name) => typeof name === "string");

function isWellFormed(patch: Patch): boolean {
  if (!isJsonObject(patch)) return true;
  const isValue = !isBranch(patch);
  return Object.entries(patch).every(([key, member = null]) => {
    if (isValue) return key === "index" ? Number.isInteger(member) : key === "value" || key === "replaces";
    if (key === ORDER) return isNameList(memberOf(member, "value")) && isNameList(memberOf(member, "replaces"));
    return (isFieldStep(key) || isItemStep(key)) && isWellFormed(member);
  });
}

function parse(text: JsonValue): MaybeJson {
  try {
    return typeof text === "string" ? fromWireJson(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Skips damaged parts with a warning, so that one bad write does not make an object unreadable. */
export function readSavedValues(text: MaybeJson, warn: Warn): SavedValues {
  const saved: SavedValues = new Map();
  if (text === undefined) return saved;
  const ignore = (what: string): void =>
    warn(
      "damaged-annotation",
      ["metadata", "annotations", SAVED_VALUES_ANNOTATION],
      `${what} is damaged, and is ignored.`,
    );
  const patches = parse(text);
  if (!isJsonObject(patches) || !isFiniteJson(patches, 0)) {
    ignore(`The annotation ${SAVED_VALUES_ANNOTATION}`);
    return saved;
  }
  for (const [version, patch = null] of Object.entries(patches)) {
    if (isBranch(patch) && isWellFormed(patch)) saved.set(version, patch);
    else ignore(`The part for ${version} of the annotation ${SAVED_VALUES_ANNOTATION}`);
  }
  return saved;
}

/** With an exponent, a large float is not read back as a 64-bit integer. */
function showNumber(value: number): string {
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
}

export function patchText(patch: Patch): string {
  return sortedJson(patch, showNumber);
}
