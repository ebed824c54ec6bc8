import { CATALOGUE, type DiagnosticCode, RETIRED_CODES } from "./catalogue/index.js";
import { type Diagnostic, diagnostic } from "./diagnostic.js";
import { compareText } from "./order.js";
import { nearMiss } from "./suggest.js";

export interface SeverityOptions {
  /** Codes to silence, where the job can go on without them. */
  readonly allow?: readonly string[];
  /** Warnings count as errors. */
  readonly strict?: boolean;
}

/** All is well; the answer is no; there is no answer. The CLI exits with 0, 1 and 2. */
export type Outcome = "passed" | "failed" | "aborted";

export interface Verdict {
  readonly ok: boolean;
  readonly outcome: Outcome;
  readonly diagnostics: readonly Diagnostic[];
}

export function isCode(text: string): text is DiagnosticCode {
  return Object.hasOwn(CATALOGUE, text);
}

export function isAllowable(code: DiagnosticCode): boolean {
  return CATALOGUE[code].severity !== "error" || CATALOGUE[code].allowable === true;
}

/** Whether the code is an error, in some command, that the user may accept. */
export function isAllowableError(code: DiagnosticCode): boolean {
  return CATALOGUE[code].allowable === true || CATALOGUE[code].stopsOutput === true;
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

/** For the commands that write or install CRDs: each code that `stopsOutput` becomes an error. */
export function escalate(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.map((each) => (CATALOGUE[each.code].stopsOutput ? { ...each, severity: "error" } : each));
}

function byPlace(a: Diagnostic, b: Diagnostic): number {
  return (
    compareText(a.file ?? "", b.file ?? "") ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0) ||
    compareText(a.message, b.message)
  );
}

/** Applies `allow` and `strict`, and sorts by place. A mistake in a type that is used twice is shown once. */
export function applySeverityPolicy(
  found: readonly Diagnostic[],
  { allow = [], strict = false }: SeverityOptions,
): Diagnostic[] {
  const kept = new Map<string, Diagnostic>();
  for (const each of found) {
    const allowed = allow.includes(each.code);
    const key = JSON.stringify([each.code, each.file, each.line, each.column, each.message]);
    if ((allowed && isAllowable(each.code)) || kept.has(key)) continue;
    const fix = allowed ? `${each.fix} The job cannot go on without this, so it cannot be allowed.` : each.fix;
    kept.set(key, { ...each, severity: strict && each.severity === "warning" ? "error" : each.severity, fix });
  }
  return [...kept.values()].sort(byPlace);
}

/** `onErrors` says what errors among the `diagnostics` mean. */
export function verdict(diagnostics: readonly Diagnostic[], onErrors: Exclude<Outcome, "passed">): Verdict {
  const ok = !hasErrors(diagnostics);
  return { ok, outcome: ok ? "passed" : onErrors, diagnostics };
}

/** A misspelt code would silence nothing, so it is refused. */
export function unknownCodes({ allow = [] }: SeverityOptions): Diagnostic[] {
  return allow
    .filter((code) => !isCode(code) && !RETIRED_CODES.includes(code))
    .map((code) => {
      const meant = nearMiss(code, Object.keys(CATALOGUE));
      const fix = meant ? `Did you mean ${meant}?` : "Use the code that the diagnostic shows in brackets.";
      return diagnostic("usage", { message: `There is no diagnostic code "${code}" to allow.`, fix });
    });
}
