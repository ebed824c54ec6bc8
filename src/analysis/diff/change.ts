import { DIFF_CODES } from "../../core/catalogue/diff.js";
import type { DocumentPath } from "../../core/path.js";
import type { AcceptedChange } from "../../host/config/config.js";

/** Of a change that is breaking or risky, and so becomes a diagnostic. */
export type ProblemCode = keyof typeof DIFF_CODES;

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

/** What a rule has to say. */
export interface Difference {
  readonly code: ChangeCode;
  /** A sentence that names neither the kind, nor the version, nor the field. */
  readonly message: string;
  /** The field, such as `spec.ports[*].name`. A change to a whole CRD, version or resource has none. */
  readonly path?: string;
  /** Into the old CRD. What is at its end may be missing on either side. */
  readonly before: DocumentPath;
  /** Into the new CRD. */
  readonly after: DocumentPath;
}

export interface Change extends Difference {
  readonly level: ChangeLevel;
  readonly kind: string;
  readonly version?: string;
}

export function isProblem(code: ChangeCode): code is ProblemCode {
  return Object.hasOwn(DIFF_CODES, code);
}

export function levelOf(code: ChangeCode): ChangeLevel {
  if (!isProblem(code)) return "info";
  return DIFF_CODES[code].severity === "error" ? "breaking" : "risky";
}

/** As in `Kite v1 spec.tail: The field was removed.` */
export function describeChange(change: Pick<Change, "kind" | "version" | "path" | "message">): string {
  const { kind, version, path, message } = change;
  return `${[kind, version, path].filter((part) => part !== undefined).join(" ")}: ${message}`;
}

/** The catalogue's fix, and the entry for `accept`. A path is quoted, since YAML would read its brackets. */
export function fixFor(code: ProblemCode, { kind, version, path }: Pick<Change, "kind" | "version" | "path">): string {
  const place = Object.entries(path === undefined ? { kind, version } : { kind, path })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return `${DIFF_CODES[code].fix} Its entry is { code: ${code}, ${place.join(", ")} }.`;
}

/** Whether the `accept` list of crdgen.yaml covers a change. */
export function isAccepted(change: Change, accept: readonly AcceptedChange[] = []): boolean {
  const parts = ["code", "path", "kind", "version"] as const;
  return accept.some((entry) => parts.every((part) => entry[part] === undefined || entry[part] === change[part]));
}
