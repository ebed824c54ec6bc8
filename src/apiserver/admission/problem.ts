import { type JsonValue, showJson } from "../../core/json.js";
import { type DocumentPath, showPath } from "../../core/path.js";

export type ProblemKind = "unknown-field" | "schema" | "duplicate" | "metadata" | "rule";

/** One reason for which the server refuses a value. */
export interface Problem {
  readonly kind: ProblemKind;
  readonly at: DocumentPath;
  /** Follows the field's name, as in `must be at least 1, not 0`. For a rule, it is the rule's own message. */
  readonly says: string;
  readonly fix?: string;
  /** The schema's keyword that does not hold. */
  readonly keyword?: string;
  /** For an item that repeats another, where that one is. */
  readonly original?: DocumentPath;
  /** An update leaves the value as it was, so the server lets it pass. */
  readonly ratcheted?: boolean;
  /** The server may well accept it. */
  readonly uncertain?: boolean;
}

const MOST_SHOWN = 80;

export function shown(value: JsonValue | undefined): string {
  const text = showJson(value);
  return text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}...` : text;
}

/** A sentence. `subject` is what it calls the field. */
export function describeProblem({ kind, says }: Problem, subject: string): string {
  return kind === "rule" ? `${subject}: ${says}` : `${subject} ${says}.`;
}

/** The field's path, or `whole` for a problem with the value as a whole. */
export function subjectOf({ at }: Problem, whole: string): string {
  return showPath(at) || whole;
}

export function isRefusal({ ratcheted, uncertain }: Problem): boolean {
  return ratcheted !== true && uncertain !== true;
}
