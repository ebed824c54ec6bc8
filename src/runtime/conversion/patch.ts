// What a version would lose on a trip through another: the difference between an object and what comes back.
// A patch is the JSON that the annotation holds. docs/reference/conversion.md describes it.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, mapMembers, ownValue } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import { isNamedByContent, itemNames } from "./item-names.js";
import { ANYTHING, itemLayout, memberLayout, type SchemaLayout } from "./layout.js";
import { outlineOf } from "./match-items.js";
import { pairItems } from "./pair-items.js";
import { isSame, memberOf, type Members, withMember } from "./values.js";

/**
 * A branch is an object whose keys are `.field`, `[item]` or `order`. Any other object is a `SavedValue`, and any other
 * JSON is short for a `SavedValue` that has only a `value`.
 */
export type Patch = JsonValue;

export type SavedValue = {
  /** The original value. It is absent if the original had none here. */
  readonly value?: JsonValue;
  /** The value that the round trip gave instead. `value` is restored only while the conversion still gives this. */
  readonly replaces?: JsonValue;
  /** For an item that did not come back at all, its position. */
  readonly index?: number;
};

/** The names of a list's items in their original order, and in the order in which they came back. */
export type SavedOrder = { readonly value: readonly string[]; readonly replaces: readonly string[] };

export const ORDER = "order";

/**
 * The key of a list's outline (see match-items.ts), which is in `replaces`. Older releases read it as an item without a
 * value.
 */
export const OUTLINE = "[*]:";

/**
 * A value that came back, with and without the other version's defaults. The server may add those at any time between
 * two conversions, which must not look like an edit. So names of items and `replaces` always come from `defaulted`.
 */
export interface Returned {
  readonly plain: MaybeJson;
  readonly defaulted: MaybeJson;
}

export const isFieldStep = (key: string): boolean => key.startsWith(".");
export const isItemStep = (key: string): boolean => key.startsWith("[");

export function isBranch(patch: Patch): patch is JsonObject {
  return isJsonObject(patch) && Object.keys(patch).some((key) => isFieldStep(key) || isItemStep(key) || key === ORDER);
}

export function savedValueOf(patch: Patch): SavedValue {
  return isJsonObject(patch) ? patch : { value: patch };
}

export function returnedMember({ plain, defaulted }: Returned, key: string): Returned {
  return { plain: memberOf(plain, key), defaulted: memberOf(defaulted, key) };
}

/** The items of `plain` with their defaults. If defaults change how many there are, none can be matched up. */
export function defaultedItems(plain: readonly JsonValue[], defaulted: MaybeJson): readonly JsonValue[] {
  return isJsonList(defaulted) && defaulted.length === plain.length ? defaulted : plain;
}

function save(value: MaybeJson, replaces: MaybeJson): Patch {
  return replaces === undefined && value !== undefined && !isJsonObject(value) ? value : { value, replaces };
}

function objectPatch(
  layout: SchemaLayout,
  original: JsonObject,
  plain: JsonObject,
  returned: Returned,
): Patch | undefined {
  let patch: Members | undefined;
  const compare = (key: string): void => {
    const member = ownValue(original, key);
    if (member === ownValue(plain, key)) return;
    const lost = patchOf(memberLayout(layout, key) ?? ANYTHING, member, returnedMember(returned, key));
    if (lost !== undefined) (patch ??= {})[`.${key}`] = lost;
  };
  for (const key of Object.keys(original)) compare(key);
  for (const key of Object.keys(plain)) if (!Object.hasOwn(original, key)) compare(key);
  return patch;
}

function savedOrder(names: readonly string[], origins: readonly (number | undefined)[]): SavedOrder | undefined {
  if (origins.every((origin, index) => origin === index)) return undefined;
  const paired = origins.flatMap((origin, index) => (origin === undefined ? [] : { origin, name: names[index] ?? "" }));
  if (paired.every(({ origin }, index) => origin > (paired[index - 1]?.origin ?? -1))) return undefined;
  const original = paired.toSorted((a, b) => a.origin - b.origin);
  return { value: original.map(({ name }) => name), replaces: paired.map(({ name }) => name) };
}

function listPatch(
  layout: SchemaLayout,
  originals: readonly JsonValue[],
  plain: readonly JsonValue[],
  all: MaybeJson,
): Patch {
  const defaulted = defaultedItems(plain, all);
  const names = itemNames(layout.keys, defaulted);
  const origins = pairItems(layout.keys, originals, plain);
  const patch: Members = { [ORDER]: savedOrder(names, origins) };
  for (const [index, origin] of origins.entries()) {
    const original = origin === undefined ? undefined : originals[origin];
    const lost = patchOf(itemLayout(layout), original, { plain: plain[index], defaulted: defaulted[index] });
    if (lost !== undefined) patch[names[index] ?? ""] = lost;
  }
  if (names.some((name) => patch[name] !== undefined && isNamedByContent(layout.keys, name)))
    patch[OUTLINE] = { replaces: outlineOf(layout, names, defaulted) };
  const paired = new Set(origins);
  const missing = [...originals.entries()].filter(([index]) => !paired.has(index));
  const missingNames = itemNames(
    layout.keys,
    missing.map(([, item]) => item),
  );
  // The `+` keeps the name apart from that of an equal item which did come back.
  for (const [turn, [index, value]] of missing.entries()) patch[`${missingNames[turn]}+`] = { value, index };
  return patch;
}

/** The smallest patch that turns what came back into the original. Returns undefined if they are the same. */
export function patchOf(layout: SchemaLayout, original: MaybeJson, returned: Returned): Patch | undefined {
  const { plain, defaulted } = returned;
  if (isJsonObject(original) && isJsonObject(plain)) return objectPatch(layout, original, plain, returned);
  if (isSame(original, plain)) return undefined;
  if (isJsonList(original) && isJsonList(plain)) return listPatch(layout, original, plain, defaulted);
  return save(original, defaulted);
}

export function withoutOutlines(patch: Patch): Patch {
  return isBranch(patch) ? mapMembers(withMember(patch, OUTLINE, undefined), withoutOutlines) : patch;
}

/** The keys that lead to each value that a patch holds. */
export function savedSteps(patch: Patch, steps: readonly string[]): (readonly string[])[] {
  if (!isBranch(patch)) return savedValueOf(patch).value === undefined ? [] : [steps];
  return Object.keys(patch).flatMap((step) => (step === ORDER ? [] : savedSteps(patch[step] ?? {}, [...steps, step])));
}
