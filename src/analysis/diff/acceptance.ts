// The `accept` list of crdgen.yaml, which names the errors and breaking changes that the user intends.
import { CHANGE_CODES } from "../../core/catalogue/diff.js";
import { type FieldPath, showPath } from "../../core/path.js";
import type { ProblemCode } from "./change.js";
import { globFor, matchesPath, ROOT_PATH } from "./path-glob.js";

/** One intended error or change. A property that is left out matches everything. */
export interface AcceptedChange {
  readonly code: string;
  /** The field, as the diagnostic shows it, or a glob: `spec.ports[*].name`, `spec.**.image`. */
  readonly path?: string;
  readonly kind?: string;
  readonly version?: string;
  /** A note for readers of the file. It has no effect. */
  readonly reason?: string;
}

/** Where in an API something is wrong, or has changed. */
export interface Subject {
  readonly kind?: string;
  readonly version?: string;
  readonly path?: FieldPath;
}

export function isAccepted(
  change: Subject & { readonly code: string },
  accept: readonly AcceptedChange[] = [],
): boolean {
  const parts = ["code", "kind", "version"] as const;
  return accept.some(
    (entry) =>
      parts.every((part) => entry[part] === undefined || entry[part] === change[part]) &&
      (entry.path === undefined || matchesPath(entry.path, change.path ?? [])),
  );
}

/** An entry as it is written in crdgen.yaml. Values are quoted, or YAML would read brackets. */
function showEntry(code: string, parts: Omit<AcceptedChange, "code">): string {
  const given = Object.entries(parts).filter(([, value]) => value);
  return `{ ${[`code: ${code}`, ...given.map(([key, value]) => `${key}: ${JSON.stringify(value)}`)].join(", ")} }`;
}

/** The narrowest entry that accepts `code` at this subject. */
export function entryFor(code: string, { kind, version, path }: Subject): string {
  return showEntry(code, { kind, version, path: path && (showPath(path) || ROOT_PATH) });
}

/** Appends to a fix the way to accept the error instead of fixing it. */
export function orAccept(fix: string, step: string): string {
  return `${fix} (If this is meant, ${step}.)`;
}

/** The catalogue's fix, followed by an `accept` entry that covers the change and all the `others`. */
export function fixFor(code: ProblemCode, change: Subject, others: readonly Subject[] = []): string {
  const { version, path = [] } = change;
  const kind = others.every((other) => other.kind === change.kind) ? change.kind : undefined;
  const glob = globFor([path, ...others.map((other) => other.path ?? [])]);
  const entry = showEntry(code, glob === "" ? { kind, version, path: change.path && ROOT_PATH } : { kind, path: glob });
  return `${CHANGE_CODES[code].fix} Its entry is ${entry}.`;
}
