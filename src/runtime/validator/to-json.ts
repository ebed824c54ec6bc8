// Turns a value in memory into the JSON that a client would send for it.
import type { Finding } from "../../core/finding.js";
import { type JsonValue, mapMembers, narrowInteger } from "../../core/json.js";
import { LIMITS } from "../../core/limits.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import { jsonForm, nameOfNonJson } from "../json-form.js";

/** Ends the whole copy, because a cycle that branches has too many paths to follow. */
class TooDeep extends Error {}

function copy(given: unknown, path: (string | number)[], findings: Finding[]): JsonValue | undefined {
  // The server reads half of a surrogate pair as the replacement character.
  if (typeof given === "string") return given.replace(/\p{Cs}/gu, "\ufffd");
  if (typeof given === "boolean") return given;
  const value = jsonForm(given);
  if (typeof value === "bigint") return narrowInteger(value);
  const nonJson = nameOfNonJson(value);
  if (nonJson !== undefined) {
    const at: DocumentPath = [...path];
    const message = `${showPath(at) || "The object"} is ${nonJson}, which JSON cannot hold.`;
    findings.push({ code: "schema-violation", at, path: at, message });
    return undefined;
  }
  if (typeof value !== "object" || value === null) return value as JsonValue | undefined;
  if (path.length >= LIMITS.documentDepth) throw new TooDeep();
  const copyChild = (step: string | number, child: unknown): JsonValue | undefined => {
    path.push(step);
    const copied = copy(child, path, findings);
    path.pop();
    return copied;
  };
  if (Array.isArray(value)) return Array.from(value, (item, index) => copyChild(index, item) ?? null);
  return mapMembers(value as Record<string, unknown>, (member, key) => copyChild(key, member));
}

/**
 * A deep copy in which a `Date` is its text and no field is `undefined`. What JSON cannot hold is added to `findings`,
 * and is left out.
 */
export function toJson(value: unknown, findings: Finding[]): JsonValue | undefined {
  try {
    return copy(value, [], findings);
  } catch (error) {
    if (!(error instanceof TooDeep)) throw error;
    const message = `The object contains itself, or has more than ${LIMITS.documentDepth} levels.`;
    findings.push({ code: "limit-exceeded", at: [], message });
    return undefined;
  }
}
