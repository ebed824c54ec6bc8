// Puts the saved values and the notes into a converted object, within the server's limit on annotations.
import { SERVER_LIMITS } from "../../apiserver/limits.js";
import { isJsonObject, type JsonObject } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import { type NoteKind, NOTES_ANNOTATION, SAVED_VALUES_ANNOTATION } from "../../schema/conversion-annotations.js";
import { annotationOf } from "./body.js";
import { ConversionError } from "./conversion-error.js";
import { type Parts, writeParts } from "./parts.js";
import { withoutOutlines } from "./patch.js";
import { memberOf, withMember } from "./values.js";

const TOO_LARGE: NoteKind = "too-large";

function withAnnotation(body: JsonObject, name: string, text: MaybeJson): JsonObject {
  if (text === undefined) return body;
  const metadata = body.metadata as JsonObject;
  const annotations = withMember(isJsonObject(metadata.annotations) ? metadata.annotations : {}, name, text);
  return { ...body, metadata: { ...metadata, annotations } };
}

function annotationBytes({ metadata }: JsonObject): number {
  const annotations = memberOf(metadata, "annotations");
  const texts = isJsonObject(annotations) ? Object.entries(annotations).flat() : [];
  return texts.reduce<number>((sum, text) => sum + (typeof text === "string" ? Buffer.byteLength(text) : 0), 0);
}

const fits = (body: JsonObject): boolean => annotationBytes(body) <= SERVER_LIMITS.annotationBytes;

/** Whether this object was served without its saved values, so that storing it would lose them. */
export function lacksSavedValues(object: JsonObject): boolean {
  return annotationOf(object, NOTES_ANNOTATION) === TOO_LARGE;
}

export const withNotes = (body: JsonObject, notes: string | undefined): JsonObject =>
  withAnnotation(body, NOTES_ANNOTATION, notes);

/** Returns undefined if the saved values do not fit. */
export function withSavedValues(body: JsonObject, parts: Parts): JsonObject | undefined {
  const whole = withAnnotation(body, SAVED_VALUES_ANNOTATION, writeParts(parts));
  return fits(whole) ? whole : undefined;
}

/**
 * Saves as much as fits. `stored` is the source's body, if it comes from storage. A failure would then break every list
 * request for the kind, so the saved values are left out instead, and a note says so.
 */
export function withLessSaved(body: JsonObject, parts: Parts, stored: JsonObject | undefined): JsonObject {
  // Without outlines an edit to an item is refused, which is better than refusing every write.
  const fewer = new Map([...parts].map(([name, part]) => [name, { ...part, patch: withoutOutlines(part.patch) }]));
  const whole = withSavedValues(body, parts) ?? withSavedValues(body, fewer);
  if (whole) return whole;

  // A move or a function may have put a large field into an annotation.
  const bare = stored && [body, { ...body, metadata: stored.metadata }];
  const readable = bare?.map((each) => withNotes(each, TOO_LARGE)).find(fits);
  if (readable) return readable;
  const text = writeParts(fewer) ?? "";
  const bytes = annotationBytes(withAnnotation(body, SAVED_VALUES_ANNOTATION, text));
  throw new ConversionError(
    `What the version cannot hold takes ${Buffer.byteLength(text)} bytes in ${SAVED_VALUES_ANNOTATION}, which brings the annotations ` +
      `to ${bytes} bytes. The server allows 256 KiB (${SERVER_LIMITS.annotationBytes} bytes). ` +
      "Make the large fields smaller, give them a place in every version, or stop serving the one that lacks them.",
  );
}
