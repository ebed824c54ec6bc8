import type { Severity } from "./catalogue/entry.js";
import { CATALOGUE, type DiagnosticCode } from "./catalogue/index.js";
import type { Location } from "./location.js";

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
  /** The field that it is about, such as `spec.ports[*].name`. */
  readonly path?: string;
  readonly fix: string;
  /** Other places that have a part in it. */
  readonly related?: readonly RelatedPlace[];
  /** Lines to show as they are, such as a diff. */
  readonly detail?: string;
}

export interface Finding extends Pick<Partial<Diagnostic>, "severity" | "path" | "fix" | "related" | "detail"> {
  readonly message: string;
  readonly at?: Partial<Location>;
}

/** Users' mistakes are collected through this, so that one run shows them all. */
export type Report = (code: DiagnosticCode, finding: Finding) => void;

export function diagnostic(code: DiagnosticCode, finding: Finding): Diagnostic {
  const entry = CATALOGUE[code];
  const { severity = entry.severity, message, at, path, fix = entry.fix, related, detail } = finding;
  return {
    severity,
    code,
    message,
    ...at,
    ...(path ? { path } : {}),
    fix,
    ...(related?.length ? { related } : {}),
    ...(detail ? { detail } : {}),
  };
}

export function collectInto(diagnostics: Diagnostic[]): Report {
  return (code, finding) => diagnostics.push(diagnostic(code, finding));
}

/** A mistake after which the work at hand cannot go on. Library functions return it as a diagnostic. */
export class Refusal extends Error {
  readonly diagnostic: Diagnostic;

  constructor(code: DiagnosticCode, finding: Finding) {
    super(finding.message);
    this.diagnostic = diagnostic(code, finding);
  }
}

/** Runs `work`; if it is refused, records why and gives nothing. */
export function attempt<Result>(diagnostics: Diagnostic[], work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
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
    if (!(error instanceof Refusal)) throw error;
    diagnostics.push(error.diagnostic);
    return undefined;
  }
}
