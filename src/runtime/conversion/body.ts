// Splits an object into the part that conversion works on, its body, and the part that it must leave alone.
import { isJsonObject, type JsonObject, type JsonValue, setMember } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import { isLabelValue, isQualifiedName } from "../../core/names.js";
import { showPath } from "../../core/path.js";
import { NOTES_ANNOTATION, SAVED_VALUES_ANNOTATION } from "../../schema/conversion-annotations.js";
import type { Warn } from "./types.js";
import { copyOf, memberOf, type Members, withMember } from "./values.js";

/** What is the same in every version. */
export interface Envelope {
  readonly group: string;
  readonly kind: string;
  /** The metadata without labels and annotations. */
  readonly metadata: JsonObject;
}

function unlessEmpty(map: MaybeJson): MaybeJson {
  return map === null || (isJsonObject(map) && Object.keys(map).length === 0) ? undefined : map;
}

/**
 * Copies the members of `source`, except for up to two keys. A loop is several times faster than a spread with
 * overrides.
 */
function assignExcept(target: Members, source: MaybeJson, first?: string, second?: string): Members {
  if (!isJsonObject(source)) return target;
  for (const key of Object.keys(source)) {
    const value = source[key];
    if (value !== undefined && key !== first && key !== second) setMember(target, key, value);
  }
  return target;
}

export function annotationOf({ metadata }: JsonObject, name: string): string | undefined {
  const text = memberOf(memberOf(metadata, "annotations"), name);
  return typeof text === "string" ? text : undefined;
}

export function fixedMetadataOf({ metadata }: JsonObject): JsonObject {
  return assignExcept({}, metadata, "labels", "annotations");
}

/** Empty labels and annotations are left out, as the server does. `metadata` stays, as a parent for saved ones. */
export function bodyOf(object: JsonObject): JsonObject {
  const written = memberOf(object.metadata, "annotations");
  const annotations = isJsonObject(written)
    ? assignExcept({}, written, SAVED_VALUES_ANNOTATION, NOTES_ANNOTATION)
    : written;
  const labels = memberOf(object.metadata, "labels");
  const body = assignExcept({}, object, "apiVersion", "kind");
  body.metadata = assignExcept({}, { annotations: unlessEmpty(annotations), labels: unlessEmpty(labels) });
  return body;
}

/** The object shares all but its fixed metadata with the body. */
export function objectOf({ group, kind, metadata }: Envelope, version: string, body: JsonObject): JsonObject {
  const whole = assignExcept(copyOf(metadata), body.metadata);
  const object = assignExcept({ apiVersion: `${group}/${version}`, kind, metadata: whole }, body, "apiVersion", "kind");
  object.metadata = whole;
  return object;
}

/** The server fails a whole request, a list too, if a webhook gives it a label or an annotation that is not valid. */
export function isValidInMetadata(field: string, key: string, value: JsonValue): boolean {
  if (typeof value !== "string") return false;
  return field === "labels" ? isQualifiedName(key) && isLabelValue(value) : isQualifiedName(key.toLowerCase());
}

/** Removes invalid labels and annotations, unless the source already had them. */
export function withValidMetadata(body: JsonObject, source: JsonObject, warn: Warn | undefined): JsonObject {
  let result = body;
  for (const field of ["labels", "annotations"]) {
    const [map, own] = [memberOf(body.metadata, field), memberOf(source.metadata, field)];
    for (const [key, value = null] of isJsonObject(map) ? Object.entries(map) : []) {
      if (value === memberOf(own, key) || isValidInMetadata(field, key, value)) continue;
      const path = ["metadata", field, key];
      warn?.("metadata-ignored", path, `${showPath(path)} would not be valid, and is left out.`);
      const metadata = result.metadata as JsonObject;
      const rest = withMember(metadata[field] as JsonObject, key, undefined);
      result = bodyOf({ ...result, metadata: { ...metadata, [field]: rest } });
    }
  }
  return result;
}
