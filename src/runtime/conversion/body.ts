// Splits an object into the part that conversion works on, its body, and the part that it must leave alone.
import { isJsonObject, type JsonObject, withoutUndefined } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import { SAVED_VALUES_ANNOTATION } from "./annotation.js";
import { copyOf, memberOf, withMember } from "./values.js";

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

export function fixedMetadataOf({ metadata }: JsonObject): JsonObject {
  return isJsonObject(metadata) ? withoutUndefined({ ...metadata, labels: undefined, annotations: undefined }) : {};
}

/** Empty labels and annotations are left out, as the server does. `metadata` stays, as a parent for saved ones. */
export function bodyOf(object: JsonObject): JsonObject {
  const annotations = memberOf(object.metadata, "annotations");
  const others = isJsonObject(annotations) ? withMember(annotations, SAVED_VALUES_ANNOTATION, undefined) : annotations;
  const metadata = { annotations: unlessEmpty(others), labels: unlessEmpty(memberOf(object.metadata, "labels")) };
  return withoutUndefined({ ...object, apiVersion: undefined, kind: undefined, metadata: withoutUndefined(metadata) });
}

/** The object shares all but its fixed metadata with the body. */
export function objectOf({ group, kind, metadata }: Envelope, version: string, body: JsonObject): JsonObject {
  const { metadata: changeable, ...content } = body;
  const whole = { ...copyOf(metadata), ...(isJsonObject(changeable) ? changeable : {}) };
  const identity = { apiVersion: `${group}/${version}`, kind, metadata: whole };
  // The first spread sets the order of the keys, and the last keeps a saved value from replacing them.
  return { ...identity, ...content, ...identity };
}
