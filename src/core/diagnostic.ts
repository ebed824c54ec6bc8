import type { Severity } from "./catalogue/entry.js";
import { CATALOGUE, type DiagnosticCode } from "./catalogue/index.js";
import type { Location } from "./location.js";
import { type FieldPath, showPath } from "./path.js";
import type { Suggestion } from "./suggest.js";

export interface RelatedPlace extends Location {
  readonly message: string;
}

export interface Diagnostic {
  readonly severity: Severity;
  readonly code: DiagnosticCode;
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** With `endColumn`, the position just past the text that it is about. */
  readonly endLine?: number;
  readonly endColumn?: number;
  /** The field that it is about, such as `spec.ports[*].name`. */
  readonly path?: string;
  readonly fix: string;
  /** The fix as data, if it is another spelling. */
  readonly suggestion?: Suggestion;
  /** Other related locations. */
  readonly related?: readonly RelatedPlace[];
  /** Lines to show as they are, such as a diff. */
  readonly detail?: string;
}

export interface DiagnosticDetails extends Pick<
  Partial<Diagnostic>,
  "severity" | "fix" | "suggestion" | "related" | "detail"
> {
  readonly message: string;
  readonly at?: Partial<Location>;
  readonly path?: FieldPath | string;
}

/** Users' mistakes are collected through this, so that one run shows them all. */
export type DiagnosticReporter = (code: DiagnosticCode, details: DiagnosticDetails) => void;

export function diagnostic(code: DiagnosticCode, details: DiagnosticDetails): Diagnostic {
  const entry = CATALOGUE[code];
  const { severity = entry.severity, message, at, path, fix = entry.fix, suggestion, related, detail } = details;
  return {
    severity,
    code,
    message,
    // A related place may serve as the location, and has a message of its own.
    ...(at && { ...at, message }),
    ...(path?.length ? { path: typeof path === "string" ? path : showPath(path) } : {}),
    fix,
    ...(suggestion && suggestion.written !== suggestion.meant ? { suggestion } : {}),
    ...(related?.length ? { related } : {}),
    ...(detail ? { detail } : {}),
  };
}

/** The message without a last sentence that the fix starts with, such as "Did you mean out?", so that it shows once. */
export function messageBeforeFix({ message, fix }: Diagnostic): string {
  const starts = Array.from(message.matchAll(/(?<=[.?!]) /g), ({ index }) => index);
  return message.slice(
    0,
    starts.find((index) => fix.startsWith(message.slice(index + 1))),
  );
}

export function collectInto(diagnostics: Diagnostic[]): DiagnosticReporter {
  return (code, details) => diagnostics.push(diagnostic(code, details));
}

/** A mistake after which the work at hand cannot go on. Library functions return it as a diagnostic. */
export class DiagnosticError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(code: DiagnosticCode, details: DiagnosticDetails) {
    super(details.message);
    this.diagnostic = diagnostic(code, details);
  }
}

/** For a process that lives on after any error. */
export function diagnosticOfError(error: unknown): Diagnostic {
  return error instanceof DiagnosticError ? error.diagnostic : diagnostic("internal-error", { message: String(error) });
}

/** Runs `work`. If it throws a `DiagnosticError`, records the diagnostic and returns undefined. */
export function attempt<Result>(diagnostics: Diagnostic[], work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    diagnostics.push(error.diagnostic);
    return undefined;
  }
}

export async function attemptAsync<Result>(
  diagnostics: Diagnostic[],
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    diagnostics.push(error.diagnostic);
    return undefined;
  }
}
