// When a server-side apply removes the last field of an object, the server leaves `null` in the object's place. The
// annotation may hold more fields of that object, which a conversion must not treat as removed.
import { isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import type { DocumentPath } from "../../core/path.js";
import { entriesOf, type FieldSet } from "../managed-fields.js";
import { mapValuesIn } from "./layout.js";
import { movedDocumentPath } from "./moves.js";
import type { Version } from "./read-definition.js";
import { childOf } from "./values.js";

/** A field set names an item by its keys, which may have other names in another version, but have the same values. */
function namesItem(step: string, item: MaybeJson): boolean {
  const isOfItem = (value: unknown): boolean =>
    isJsonObject(item) && Object.values(item).some((member) => member === value);
  try {
    return step.startsWith("k:") && Object.values(JSON.parse(step.slice(2)) as object).every(isOfItem);
  } catch {
    return false;
  }
}

/** `items` are the list items on the path, outermost first. */
function ownsWithin(fields: FieldSet | undefined, [step, ...rest]: DocumentPath, items: readonly MaybeJson[]): boolean {
  if (!fields) return false;
  if (step === undefined) return Object.keys(fields).some((key) => key !== ".");
  if (typeof step === "string") return ownsWithin(fields[`f:${step}`], rest, items);
  return Object.keys(fields).some((key) => namesItem(key, items[0]) && ownsWithin(fields[key], rest, items.slice(1)));
}

/**
 * Turns such a null into an empty object or list. If the field is nullable or has a default, a client may have written
 * the null. It is then the server's only if a manager still owns a field within it, since writing null ends that
 * ownership.
 */
export function withPrunedParents(
  body: JsonObject,
  metadata: JsonObject,
  from: Version,
  versions: ReadonlyMap<string, Version>,
): JsonObject {
  function isOwnedWithin(path: DocumentPath): boolean {
    const items = path.flatMap((step, index) =>
      typeof step === "number" ? [path.slice(0, index + 1).reduce<MaybeJson>(childOf, body)] : [],
    );
    const inHub = movedDocumentPath(from.toHub?.there.moves ?? [], path);
    return entriesOf({ metadata }).some(({ apiVersion = "", fieldsV1 }) => {
      const version = versions.get(apiVersion.slice(apiVersion.indexOf("/") + 1));
      return version && ownsWithin(fieldsV1, movedDocumentPath(version.fromHub?.there.moves ?? [], inHub), items);
    });
  }

  return mapValuesIn(from.layout, body, (value, { schema }, path): JsonValue => {
    if (value !== null || (schema.type !== "object" && schema.type !== "array")) return value;
    const isMeant = (schema.nullable === true || schema.default !== undefined) && !isOwnedWithin(path);
    return isMeant ? null : schema.type === "object" ? {} : [];
  }) as JsonObject;
}
