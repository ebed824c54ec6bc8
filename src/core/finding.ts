// What a check finds in a document. A finding knows its place by path only, so the check need not know where the
// document came from. `locateFindings` turns paths into files and lines.
import type { Severity } from "./catalogue/entry.js";
import { CATALOGUE, type DiagnosticCode } from "./catalogue/index.js";
import { type Diagnostic, diagnostic } from "./diagnostic.js";
import type { DocumentPath, FieldPath, Locate } from "./path.js";
import type { Suggestion } from "./suggest.js";

export interface FindingDetails {
  /** The keys that lead to what is wrong, starting at the part of the document that was checked. */
  readonly at: DocumentPath;
  readonly message: string;
  readonly fix?: string;
  readonly suggestion?: Suggestion;
  /** Overrides the severity that the catalogue gives the code. */
  readonly severity?: Severity;
  /** The custom resource's field that the finding is about, if any. */
  readonly path?: FieldPath;
  readonly related?: readonly { readonly at: DocumentPath; readonly message: string }[];
}

export interface Finding extends FindingDetails {
  readonly code: DiagnosticCode;
}

export type Reporter = (code: DiagnosticCode, details: FindingDetails) => void;

export function collectFindings(findings: Finding[]): Reporter {
  return (code, details) => findings.push({ ...details, code });
}

export function isError({ code, severity = CATALOGUE[code].severity }: Finding): boolean {
  return severity === "error";
}

/** A reporter for a check of the part at `base`. If that part describes a field, `path` is the field. */
export function reporterAt(report: Reporter, base: DocumentPath, path?: FieldPath): Reporter {
  return (code, details) =>
    report(code, {
      ...details,
      at: [...base, ...details.at],
      path: details.path ?? path,
      related: details.related?.map(({ at, message }) => ({ at: [...base, ...at], message })),
    });
}

export function locateFindings(findings: readonly Finding[], locate: Locate): Diagnostic[] {
  return findings.map(({ code, at, related, ...rest }) =>
    diagnostic(code, {
      ...rest,
      at: locate(at),
      related: related?.map((place) => ({ ...locate(place.at), message: place.message })),
    }),
  );
}
