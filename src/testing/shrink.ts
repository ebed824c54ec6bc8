// Makes a failing object as small as it can be. It works on the JSON, and not through fast-check's own shrinking, so
// that it serves for repaired objects and the author's samples too.
import { isJsonNumber, type JsonObject, type JsonValue } from "../core/json.js";
import type { MaybeJson } from "../core/json-diff.js";
import type { SchemaLayout } from "../runtime/conversion/layout.js";
import { isSame } from "../runtime/conversion/values.js";
import { nodesOf, valueAt, withValueAt } from "./nodes.js";

const MAX_TRIES = 3000;

const METADATA_PATHS = [
  ["metadata", "labels"],
  ["metadata", "annotations"],
];

/** Simpler values first. `undefined` removes the value. */
function simpler(value: JsonValue): MaybeJson[] {
  if (typeof value === "string") {
    const characters = Array.from(value);
    const parts = [characters.slice(0, characters.length >> 1), characters.slice(1), characters.slice(0, -1)];
    return [
      undefined,
      ...["", "a", ...parts.map((part) => part.join(""))].filter((text) => text.length < value.length),
    ];
  }
  if (!isJsonNumber(value)) return [undefined];
  const number = Number(value);
  const steps = [2, 4, 16, 256].map((divisor) => Math.trunc(number - number / divisor));
  const smaller = [0, 1, ...steps, Math.trunc(number - Math.sign(number))].map((each) => each + 0);
  return [undefined, ...smaller.filter((each) => Math.abs(each) < Math.abs(number))];
}

/** Returns an object that still `fails`, and from which no single value can be removed or simplified. */
export function shrink(layout: SchemaLayout, failing: JsonObject, fails: (object: JsonObject) => boolean): JsonObject {
  let object = failing;
  let tries = 0;
  const tryValue = (path: readonly (string | number)[], value: MaybeJson): boolean => {
    const candidate = withValueAt(object, path, value);
    const isBetter = !isSame(candidate, object) && tries++ < MAX_TRIES && fails(candidate);
    if (isBetter) object = candidate;
    return isBetter;
  };
  for (const path of METADATA_PATHS) tryValue(path, undefined);
  for (let before; before !== object;) {
    before = object;
    for (const { path } of nodesOf(layout, before)) {
      // An earlier step may have removed the value, or put another item in its place.
      let value = valueAt(object, path);
      while (value !== undefined && simpler(value).some((each) => tryValue(path, each))) value = valueAt(object, path);
    }
  }
  return object;
}
