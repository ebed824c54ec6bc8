// The `accept` list of crdgen.yaml, which names the breaking changes that are meant.
import { CHANGE_CODES } from "../../core/catalogue/diff.js";
import { type Change, type ProblemCode, shownField } from "./change.js";

/** A deliberate change to an API. A part that is left out matches every change. */
export interface AcceptedChange {
  readonly code: string;
  /** The field, as `diff` shows it: `spec.ports[*].name`. */
  readonly path?: string;
  readonly kind?: string;
  readonly version?: string;
  /** For those who read the file. */
  readonly reason?: string;
}

export function isAccepted(change: Change, accept: readonly AcceptedChange[] = []): boolean {
  const actual = { ...change, path: shownField(change) };
  const parts = ["code", "path", "kind", "version"] as const;
  return accept.some((entry) => parts.every((part) => entry[part] === undefined || entry[part] === actual[part]));
}

/** The catalogue's fix, and the entry that would accept the change. Values are quoted, or YAML would read brackets. */
export function fixFor(code: ProblemCode, change: Change): string {
  const { kind, version } = change;
  const path = shownField(change);
  const place = Object.entries(path === undefined ? { kind, version } : { kind, path })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return `${CHANGE_CODES[code].fix} Its entry is { code: ${code}, ${place.join(", ")} }.`;
}
