// Copies a value so that it fits a version's schema. Unlike the server's pruning in apiserver/admission, this also
// checks types and that a function wrote plain JSON, in the same pass.
import { decodeMetadata } from "../../apiserver/admission/decode-metadata.js";
import {
  isJsonList,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  narrowInteger,
  setMember,
} from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import { EMBEDDED } from "../../schema/keywords.js";
import { jsonForm, nameOfNonJson } from "../json-form.js";
import { ConversionError } from "./conversion-error.js";
import { ANYTHING, hasType, itemLayout, memberLayout, type SchemaLayout } from "./layout.js";
import { CONVERSION_LIMITS } from "./limits.js";
import { type Members, sortedKeys } from "./values.js";

/** The server rewrites the metadata of an embedded resource, so what it would drop must count as lost. */
function withServerMetadata({ schema }: SchemaLayout, object: Members): JsonObject {
  if (!schema[EMBEDDED] || object.metadata === undefined) return object;
  return { ...object, metadata: decodeMetadata(object.metadata, [], []) };
}

/** A copy, with sorted keys, of the parts of a value that the layout has a field of the same type for. */
export function carry(layout: SchemaLayout, value: JsonValue): MaybeJson {
  if (!hasType(layout, value)) return undefined;
  if (isJsonList(value)) {
    const items = value.map((item) => carry(itemLayout(layout), item)).filter((item) => item !== undefined);
    // If no item fits, the list is left out, since an empty list would wrongly say that there are no items.
    return items.length === 0 && value.length > 0 ? undefined : items;
  }
  if (!isJsonObject(value)) return value;
  const carried: Members = {};
  const keys = sortedKeys(value);
  let isEmpty = true;
  for (const key of keys) {
    const member = memberLayout(layout, key);
    const copy = member && carry(member, value[key] ?? null);
    if (copy === undefined) continue;
    setMember(carried, key, copy);
    isEmpty = false;
  }
  const isMap = layout.element !== undefined && layout.fields.size === 0;
  return isMap && isEmpty && keys.length > 0 ? undefined : withServerMetadata(layout, carried);
}

const isPlainScalar = (value: unknown): value is JsonValue =>
  typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);

/**
 * Makes plain JSON of what a caller or a function gave, and prunes it as the server would. The result shares the parts
 * that need no change, which is usually all of it. An unknown field stays if `onUnknown` gives a layout for it.
 */
export function prune(
  layout: SchemaLayout,
  given: unknown,
  onUnknown: (path: DocumentPath) => SchemaLayout | undefined,
): JsonValue {
  const path: (string | number)[] = [];

  function refuse(what: string): never {
    throw new ConversionError(`${showPath(path)} is ${what}, which JSON cannot hold.`);
  }

  function pruneAt(step: string | number, within: SchemaLayout, value: unknown): JsonValue {
    if (isPlainScalar(value)) return value;
    if (path.push(step) > CONVERSION_LIMITS.depth)
      throw new ConversionError(`${showPath(path.slice(0, 4))} is nested more than ${CONVERSION_LIMITS.depth} deep.`);
    const pruned = pruneValue(within, value);
    path.pop();
    return pruned;
  }

  function pruneMembers(within: SchemaLayout, object: Members): JsonObject {
    let copy = Object.getPrototypeOf(object) === Object.prototype ? undefined : { ...object };
    for (const key of Object.keys(object)) {
      const value = object[key];
      const member = value === undefined ? undefined : (memberLayout(within, key) ?? onUnknown([...path, key]));
      const pruned = member && (value !== null || hasType(member, null)) ? pruneAt(key, member, value) : undefined;
      if (pruned === undefined) delete (copy ??= { ...object })[key];
      else if (pruned !== value) setMember((copy ??= { ...object }), key, pruned);
    }
    return withServerMetadata(within, copy ?? object);
  }

  function pruneItems(within: SchemaLayout, items: readonly JsonValue[]): JsonValue {
    let copy: JsonValue[] | undefined;
    for (let index = 0; index < items.length; index++) {
      const pruned = pruneAt(index, within, items[index]);
      if (pruned !== items[index]) (copy ??= [...items])[index] = pruned;
    }
    return copy ?? items;
  }

  function pruneValue(within: SchemaLayout, given: unknown): JsonValue {
    const value = jsonForm(given);
    const nonJson = value === undefined ? "undefined" : nameOfNonJson(value);
    if (nonJson !== undefined) return refuse(nonJson);
    if (typeof value === "bigint") return narrowInteger(value);
    if (typeof value !== "object" || value === null) return value as JsonValue;
    // A value of the wrong type is kept whole, so that validation can report it.
    const expected = hasType(within, value as JsonValue) ? within : ANYTHING;
    if (Array.isArray(value)) return pruneItems(itemLayout(expected), value as JsonValue[]);
    return pruneMembers(expected, value as Members);
  }

  return pruneValue(layout, given);
}
