// Splits an object into the part that conversion works on, its body, and the part that it must leave alone.
import { isJsonObject, type JsonObject } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import { SAVED_VALUES_ANNOTATION } from "./annotation.js";
import { copyOf, memberOf, type Members, setMember } from "./values.js";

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

/** Copies the members of `source` but for two. A loop is several times faster than a spread with overrides. */
function assignExcept(target: Members, source: MaybeJson, first?: string, second?: string): Members {
  if (!isJsonObject(source)) return target;
  for (const key of Object.keys(source)) {
    const value = source[key];
    if (value !== undefined && key !== first && key !== second) setMember(target, key, value);
  }
  return target;
}

export function fixedMetadataOf({ metadata }: JsonObject): JsonObject {
  return assignExcept({}, metadata, "labels", "annotations");
}

/** Empty labels and annotations are left out, as the server does. `metadata` stays, as a parent for saved ones. */
export function bodyOf(object: JsonObject): JsonObject {
  const written = memberOf(object.metadata, "annotations");
  const annotations = isJsonObject(written) ? assignExcept({}, written, SAVED_VALUES_ANNOTATION) : written;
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
