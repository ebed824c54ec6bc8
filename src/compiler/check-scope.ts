// An error in one kind must not hide those of another kind, nor cause follow-on errors.
import type { CrdFinding } from "../analysis/crd-finding.js";
import type { DiagnosticCode } from "../core/catalogue/index.js";
import type { Diagnostic } from "../core/diagnostic.js";
import { isInPackage } from "../core/file-path.js";
import { dirname } from "../core/portable-path.js";
import { nodesWithin } from "./model/node.js";
import type { ResolvedCrd } from "./model/resolved.js";
import { fieldsAt } from "./position.js";
import type { ResolvedApi } from "./resolve.js";

/** After these a marker is missing, but each field is there. */
const SKIPS_A_MARKER = new Set<DiagnosticCode>(["unknown-marker", "misplaced-marker", "bad-marker-value"]);

/** These are in the text of one marker, so another that is missing is not their cause. */
const WITHIN_A_MARKER = new Set<DiagnosticCode>([
  "rule-syntax",
  "rule-type",
  "rule-unknown-field",
  "rule-unknown-function",
  "bad-pattern",
]);

function concerns(api: ResolvedApi, crd: ResolvedCrd, files: ReadonlySet<string>, error: Diagnostic): boolean {
  const { code, file, line, column = 1 } = error;
  if (file === undefined || isInPackage(file)) return true;
  // In a file with a syntax error, the extents of declarations are unreliable.
  if (code === "syntax-error") return files.has(file);
  const isInDeclaration = line !== undefined && api.extentAt({ file, line, column }) !== undefined;
  if (isInDeclaration) return files.has(file) && fieldsAt({ ...api, models: [crd] }, { file, line, column }).length > 0;
  // It may be in the markers of a folder.
  return files.has(file) || crd.versions.some(({ at }) => dirname(at.file) === dirname(file));
}

/**
 * Returns a filter for the findings about a CRD that are worth showing beside these errors, or undefined if none is.
 */
export function findingsToShow(
  api: ResolvedApi,
  crd: ResolvedCrd,
  errors: readonly Diagnostic[],
): ((finding: CrdFinding) => boolean) | undefined {
  if (errors.length === 0) return () => true;
  if (nodesWithin(crd.versions.map(({ schema }) => schema)).some(({ state }) => state === "invalid")) return undefined;
  const files = new Set(crd.versions.flatMap(({ at }) => [...api.filesOf(at)]));
  const own = errors.filter((error) => concerns(api, crd, files, error));
  if (own.length === 0) return () => true;
  return own.every(({ code }) => SKIPS_A_MARKER.has(code)) ? ({ code }) => WITHIN_A_MARKER.has(code) : undefined;
}
