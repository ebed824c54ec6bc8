// A generator's random password is a common flake, and must not reach the log. `flake` knows no schema, so any field
// of a custom resource may be one.
import { isCustomGroup } from "../../apiserver/admission/custom-group.js";
import { canonicalText, isJsonList, isJsonObject, type JsonValue, mapMembers } from "../../core/json.js";
import { remembered } from "../../core/memoize.js";
import { groupsMentioned, mentionsSecret, redact, UNKNOWN_SCHEMA } from "../../schema/secrets.js";

/** Returns a function that hides a document's secrets. Equal values get equal numbers, so they vary as they did. */
export function secretNumberer(): (document: JsonValue) => JsonValue {
  const labels = new Map<string, string>();
  const numbered = (value: JsonValue): JsonValue => {
    if (isJsonList(value)) return value.map(numbered);
    if (isJsonObject(value)) return mapMembers(value, numbered);
    return remembered(labels, canonicalText(value), () => `[hidden ${labels.size + 1}]`);
  };
  const hide = (document: JsonValue): JsonValue => {
    if (isJsonList(document)) return document.map(hide);
    if (!isJsonObject(document)) return document;
    const { apiVersion, kind, items } = document;
    if (typeof apiVersion === "string" && isCustomGroup(apiVersion)) return redact(document, UNKNOWN_SCHEMA, numbered);
    return kind === "List" && items ? { ...document, items: hide(items) } : redact(document, undefined, numbered);
  };
  return hide;
}

export function mayHoldSecret(text: string): boolean {
  return mentionsSecret(text) || groupsMentioned(text).some(isCustomGroup);
}
