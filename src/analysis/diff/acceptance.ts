// The `accept` list of crdgen.yaml, which names the breaking changes that are meant.
import { CHANGE_CODES } from "../../core/catalogue/diff.js";
import type { Change, ProblemCode } from "./change.js";
import { globFor, matchesPath } from "./path-glob.js";

/** A deliberate change to an API. A part that is left out matches every change. */
export interface AcceptedChange {
  readonly code: string;
  /** The field, as `diff` shows it, or a glob: `spec.ports[*].name`, `spec.**.image`. */
  readonly path?: string;
  readonly kind?: string;
  readonly version?: string;
  /** For those who read the file. */
  readonly reason?: string;
}

type Subject = Pick<Change, "kind" | "version" | "path">;

export function isAccepted(change: Change, accept: readonly AcceptedChange[] = []): boolean {
  const parts = ["code", "kind", "version"] as const;
  return accept.some(
    (entry) =>
      parts.every((part) => entry[part] === undefined || entry[part] === change[part]) &&
      (entry.path === undefined || matchesPath(entry.path, change.path ?? [])),
  );
}

/**
 * The catalogue's fix, and the entry that would accept the change, at its `others` places too. Values are quoted, or
 * YAML would read brackets.
 */
export function fixFor(code: ProblemCode, change: Subject, others: readonly Subject[] = []): string {
  const { version, path = [] } = change;
  const kind = others.every((other) => other.kind === change.kind) ? change.kind : undefined;
  const glob = globFor([path, ...others.map((other) => other.path ?? [])]);
  const place = Object.entries(glob === "" ? { kind, version } : { kind, path: glob })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return `${CHANGE_CODES[code].fix} Its entry is { code: ${code}, ${place.join(", ")} }.`;
}
