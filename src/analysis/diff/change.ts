import { CHANGE_CODES } from "../../core/catalogue/diff.js";
import type { Severity } from "../../core/catalogue/entry.js";
import type { FindingDetails } from "../../core/finding.js";
import type { JsonValue } from "../../core/json.js";
import { type DocumentPath, type FieldPath, showPath } from "../../core/path.js";

/** The code of a change that is breaking or risky, and so becomes a diagnostic. */
export type ProblemCode = keyof typeof CHANGE_CODES;

export type InformationCode =
  | "crd-added"
  | "version-added"
  | "version-changed"
  | "field-added"
  | "validation-loosened"
  | "validation-restated"
  | "documentation-changed"
  | "setting-changed";

export type ChangeCode = ProblemCode | InformationCode;

export type ChangeLevel = "breaking" | "risky" | "info";

/** The old and the new value. A side that had no value is left out. */
export interface ChangedValues {
  readonly old?: JsonValue;
  readonly new?: JsonValue;
}

/**
 * A finding about two states of a CRD. `at` leads into the new state, and the value at its end may be missing. The
 * message names neither the kind, nor the version, nor the field.
 */
export interface ChangeFinding extends FindingDetails {
  readonly code: ChangeCode;
  /** The path in the old state, if it differs from `at`. */
  readonly wasAt?: DocumentPath;
  /**
   * Tells apart two breaking or risky changes with the same code and field. Baseline files store these values, so their
   * format must not change. Some changes, such as a removed field, need none.
   */
  readonly values?: ChangedValues;
  /** Overrides the usual level of the code. */
  readonly level?: ChangeLevel;
}

export interface Change extends ChangeFinding {
  readonly level: ChangeLevel;
  readonly kind: string;
  readonly version?: string;
}

/**
 * Makes a finding's relative paths absolute, by prefixing `bases` to its document paths and `field` to its field path.
 */
export function rebased(
  finding: ChangeFinding,
  bases: { readonly before: DocumentPath; readonly after: DocumentPath },
  field: FieldPath = [],
): ChangeFinding {
  const { at, wasAt = at, path = [] } = finding;
  return { ...finding, at: [...bases.after, ...at], wasAt: [...bases.before, ...wasAt], path: [...field, ...path] };
}

export function isProblem(code: ChangeCode): code is ProblemCode {
  return Object.hasOwn(CHANGE_CODES, code);
}

/** The usual level of a code. A removed version, a loss of data and a change to the status may be only risky. */
export function levelOf(code: ChangeCode): ChangeLevel {
  if (!isProblem(code)) return "info";
  return CHANGE_CODES[code].severity === "error" ? "breaking" : "risky";
}

export function severityOf({ level }: Change): Severity {
  return level === "breaking" ? "error" : "warning";
}

/** The field as users read it. A change to a whole CRD, version or resource has none. */
export function shownField({ path = [] }: ChangeFinding): string | undefined {
  return path.length > 0 ? showPath(path) : undefined;
}

/** As in `Kite v1 spec.tail: The field was removed.` */
export function describeChange(change: Change): string {
  const subject = [change.kind, change.version, shownField(change)].filter((part) => part !== undefined);
  return `${subject.join(" ")}: ${change.message}`;
}
