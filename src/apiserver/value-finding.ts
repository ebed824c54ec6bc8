// Upstream: none
//
// What the server finds wrong with a value, which may be a custom resource, a default or a CRD's own metadata.
import type { Finding } from "../core/finding.js";
import { isJsonList, isJsonObject, type JsonValue, showJson } from "../core/json.js";
import type { DocumentPath } from "../core/path.js";
import { VALIDATIONS } from "../schema/keywords.js";
import { HIDDEN } from "../schema/secrets.js";

/**
 * Only the caller knows what to call the value. So until `sentenceAbout` adds the subject, the `message` is the rest
 * of a sentence, such as `must be at least 1, not 0`, or a CEL rule's own message.
 */
export interface ValueFinding extends Finding {
  /** The schema's keyword that does not hold. */
  readonly keyword?: string;
  /** For an item that repeats another, the path of the first one. */
  readonly original?: DocumentPath;
  /** The `reason` of the CEL rule that does not hold, if it has one. */
  readonly reason?: string;
}

const MOST_CHARACTERS_SHOWN = 80;

export function showBriefly(value: JsonValue | undefined): string {
  const text = value === HIDDEN ? HIDDEN : showJson(value);
  return text.length > MOST_CHARACTERS_SHOWN ? `${text.slice(0, MOST_CHARACTERS_SHOWN)}...` : text;
}

/** For a value of the wrong type. A list or a map is only named: wrong indentation can put a password anywhere. */
export function showMistyped(value: JsonValue | undefined): string {
  return isJsonList(value) ? "a list" : isJsonObject(value) ? "an object" : showBriefly(value);
}

/** A finding about a value as a whole, which does not meet one keyword of its schema. */
export function keywordFinding(keyword: string, message: string, fix?: string): ValueFinding {
  return { code: "schema-violation", at: [], keyword, message, fix };
}

/** The finding's message as a whole sentence that starts with `subject`. */
export function sentenceAbout(subject: string, { keyword, message }: ValueFinding): string {
  return keyword === VALIDATIONS ? `${subject}: ${message}` : `${subject} ${message}.`;
}

/** Turns an error into a warning, for an invalid value that the server accepts because an update leaves it as it was. */
export function ratcheted(finding: ValueFinding): ValueFinding {
  return finding.code === "verdict-unknown" ? finding : { ...finding, code: "violation-ratcheted" };
}
