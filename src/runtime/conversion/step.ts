// One step between a spoke and the hub that loses nothing. It restores what was saved for the target, converts the
// result back, and saves what that does not give for the source.
import { isJsonList, isJsonObject, type JsonObject } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import type { DocumentPath } from "../../core/path.js";
import type { SavedValues } from "./annotation.js";
import { bodyOf, type Envelope, objectOf } from "./body.js";
import type { Direction } from "./direction.js";
import { patchOf, type Returned } from "./patch.js";
import { restore, type Warn } from "./restore.js";
import { withDefaults } from "./shape.js";
import { isSame, memberOf } from "./values.js";

export interface Step {
  readonly there: Direction;
  readonly back: Direction;
}

export interface StepContext {
  readonly envelope: Envelope;
  /** It is changed in place. */
  readonly saved: SavedValues;
  readonly warn: Warn;
}

/**
 * Finds where restoring makes the way back give something other than the source, and other than it would give anyway.
 * That happens when a function prefers a saved field to the one that an edit has set.
 */
function findUndone(source: MaybeJson, unrestored: MaybeJson, restored: MaybeJson): DocumentPath | undefined {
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
  // Lists that all differ cannot be compared item by item, so they get the benefit of the doubt.
  return [source, unrestored, restored].some((value) => typeof value === "object" && value !== null) ? undefined : [];
}

export function takeStep(
  { there, back }: Step,
  source: JsonObject,
  { envelope, saved, warn }: StepContext,
): JsonObject {
  const withAndWithoutDefaults = (
    direction: Direction,
    opposite: Direction,
    input: JsonObject,
    plain: JsonObject,
  ): Returned => {
    const defaulted = withDefaults(opposite.shape, input) as JsonObject;
    return { plain, defaulted: defaulted === input ? plain : direction.convert(envelope, defaulted) };
  };
  const waysBack = new Map<JsonObject, JsonObject>();
  const wayBack = (body: JsonObject): JsonObject => {
    if (!waysBack.has(body)) waysBack.set(body, back.convert(envelope, body));
    return waysBack.get(body) as JsonObject;
  };

  const converted = there.convert(envelope, source, warn);
  const findUndoneEdit = (body: JsonObject): DocumentPath | undefined => {
    // Moves alone keep fields independent of one another.
    if (body === converted || !(there.hasFunction || back.hasFunction) || isSame(wayBack(body), source))
      return undefined;
    const [plain, unrestored, restored] = [source, wayBack(converted), wayBack(body)].map((each) =>
      withDefaults(back.shape, each),
    );
    return findUndone(plain, unrestored, restored);
  };
  const patch = saved.get(there.to);
  const target =
    patch === undefined
      ? converted
      : restore({
          shape: there.shape,
          patch,
          converted: withAndWithoutDefaults(there, back, source, converted),
          toObject: (body) => objectOf(envelope, there.to, body),
          findUndoneEdit,
          warn,
        });

  saved.delete(there.to);
  saved.delete(there.from);
  const returned = wayBack(target);
  const lost = isSame(source, returned)
    ? undefined
    : patchOf(back.shape, source, withAndWithoutDefaults(back, there, target, returned));
  if (lost !== undefined) saved.set(there.from, lost);
  return bodyOf(target);
}
