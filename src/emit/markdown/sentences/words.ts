// The parts that sentences about a schema share.
import type { JsonValue } from "../../../core/json.js";
import { markdownCode } from "../escape.js";
import { valueCode } from "../prose.js";

/** As in "a, b and c". */
export function series(parts: readonly string[], conjunction: "and" | "or"): string {
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} ${conjunction} ${parts.at(-1) ?? ""}` : parts.join("");
}

export const allFields = (names: readonly string[]): string => series(names.map(markdownCode), "and");

export const anyValue = (values: readonly JsonValue[]): string => series(values.map(valueCode), "or");

/** A clause starts with a word of ours or with code, so no text of a user's is capitalized. */
export const sentence = (clause: string): string => `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;

/** Clauses may contain an "and", so a comma goes before the last. */
export function allClauses(clauses: readonly string[]): string {
  return clauses.length > 1 ? `${clauses.slice(0, -1).join(", ")}, and ${clauses.at(-1) ?? ""}` : clauses.join("");
}
