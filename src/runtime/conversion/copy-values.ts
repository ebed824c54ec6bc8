// Copies a value into a shape. The server's pruning is in apiserver/admission; these also sort keys and check what a
// function wrote, in the same pass.
import { decodeMetadata } from "../../apiserver/admission/decode-metadata.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, narrowInteger } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import { EMBEDDED } from "../../schema/keywords.js";
import { jsonForm, nameOfNonJson } from "../json-form.js";
import { ConversionError } from "./conversion-error.js";
import { CONVERSION_LIMITS } from "./limits.js";
import { ANYTHING, hasType, itemShape, memberShape, type Shape } from "./shape.js";
import { type Members, setMember, sortedKeys } from "./values.js";

/** The server rewrites the metadata of an embedded resource, so what it would drop must count as lost. */
function withServerMetadata({ schema }: Shape, object: Members): JsonObject {
  if (!schema[EMBEDDED] || object.metadata === undefined) return object;
  return { ...object, metadata: decodeMetadata(object.metadata, [], []) };
}

/** The parts of a value that the shape has a field of the same type for. */
export function carry(shape: Shape, value: JsonValue): MaybeJson {
  if (!hasType(shape, value)) return undefined;
  if (isJsonList(value)) {
    const items = value.map((item) => carry(itemShape(shape), item)).filter((item) => item !== undefined);
    // An empty list would say that there are no items.
    return items.length === 0 && value.length > 0 ? undefined : items;
  }
  if (!isJsonObject(value)) return value;
  const carried: Members = {};
  const keys = sortedKeys(value);
  let isEmpty = true;
  for (const key of keys) {
    const member = memberShape(shape, key);
    const copy = member && carry(member, value[key] ?? null);
    if (copy === undefined) continue;
    setMember(carried, key, copy);
    isEmpty = false;
  }
  const isMap = shape.element !== undefined && shape.fields.size === 0;
  return isMap && isEmpty && keys.length > 0 ? undefined : withServerMetadata(shape, carried);
}

/**
 * Makes plain JSON of what a caller or a function gave, and prunes it as the server would. Keys come out sorted, as the
 * server sends them, so that no function's result depends on their order.
 */
export function prune(shape: Shape, given: unknown, onUnknown: (path: DocumentPath) => void): JsonValue {
  const path: (string | number)[] = [];

  function refuse(what: string): never {
    throw new ConversionError(`${showPath(path)} is ${what}, which JSON cannot hold.`);
  }

  function copyAt(step: string | number, within: Shape, value: unknown): JsonValue {
    if (path.push(step) > CONVERSION_LIMITS.depth)
      throw new ConversionError(`${showPath(path.slice(0, 4))} is nested more than ${CONVERSION_LIMITS.depth} deep.`);
    const copied = copy(within, value);
    path.pop();
    return copied;
  }

  function copyMembers(within: Shape, object: Readonly<Record<string, unknown>>): JsonObject {
    const copied: Members = {};
    for (const key of sortedKeys(object)) {
      const value = object[key];
      if (value === undefined) continue;
      const member = memberShape(within, key);
      if (!member) onUnknown([...path, key]);
      else if (value !== null || hasType(member, null)) setMember(copied, key, copyAt(key, member, value));
    }
    return withServerMetadata(within, copied);
  }

  function copy(within: Shape, given: unknown): JsonValue {
    const value = jsonForm(given);
    const nonJson = value === undefined ? "undefined" : nameOfNonJson(value);
    if (nonJson !== undefined) return refuse(nonJson);
    if (typeof value === "bigint") return narrowInteger(value);
    if (typeof value !== "object" || value === null) return value as JsonValue;
    // A value of the wrong type is kept whole, for validation to name.
    const expected = hasType(within, value as JsonValue) ? within : ANYTHING;
    if (Array.isArray(value)) return Array.from(value, (item, index) => copyAt(index, itemShape(expected), item));
    return copyMembers(expected, value as Record<string, unknown>);
  }

  return copy(shape, given);
}
