// What a check finds. It knows places by their paths in the CRD, so it does not depend on where the CRD came from.
import type { Severity } from "./catalogue/entry.js";
import { CATALOGUE, type DiagnosticCode } from "./catalogue/index.js";
import { type Diagnostic, diagnostic } from "./diagnostic.js";
import type { DocumentPath, Locate } from "./path.js";

export interface FindingDetails {
  /** The keys that lead to what is wrong. A rule gives them from the part of the CRD that it was handed. */
  readonly at: DocumentPath;
  readonly message: string;
  readonly fix?: string;
  readonly severity?: Severity;
  /** The custom resource's field that it is about, if any. */
  readonly path?: string;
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

/** A `flag` for a rule that is handed the part at `base`, which describes the field at `path`. */
export function reporterAt(report: Reporter, base: DocumentPath, path?: string): Reporter {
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
