// What a check finds. It knows places by their paths in the CRD, so it does not depend on where the CRD came from.
import type { Severity } from "./catalogue/entry.js";
import { CATALOGUE, type DiagnosticCode } from "./catalogue/index.js";
import { diagnostic, type Diagnostic } from "./diagnostic.js";
import type { DocumentPath, Locate } from "./path.js";

export interface Objection {
  /** The keys that lead to what is wrong. A rule gives them from the part of the CRD that it was handed. */
  readonly at: DocumentPath;
  readonly message: string;
  readonly fix?: string;
  readonly severity?: Severity;
  /** The custom resource's field that it is about, if any. */
  readonly path?: string;
  readonly related?: readonly { readonly at: DocumentPath; readonly message: string }[];
}

export interface CrdFinding extends Objection {
  readonly code: DiagnosticCode;
}

export type Flag = (code: DiagnosticCode, objection: Objection) => void;

export function collectingInto(findings: CrdFinding[]): Flag {
  return (code, objection) => findings.push({ ...objection, code });
}

export function isError({ code, severity = CATALOGUE[code].severity }: CrdFinding): boolean {
  return severity === "error";
}

/** A `flag` for a rule that is handed the part at `base`, which describes the field at `path`. */
export function flagWithin(flag: Flag, base: DocumentPath, path?: string): Flag {
  return (code, objection) =>
    flag(code, {
      ...objection,
      at: [...base, ...objection.at],
      path: objection.path ?? path,
      related: objection.related?.map(({ at, message }) => ({ at: [...base, ...at], message })),
    });
}

export function locateFindings(findings: readonly CrdFinding[], locate: Locate): Diagnostic[] {
  return findings.map(({ code, at, related, ...rest }) =>
    diagnostic(code, {
      ...rest,
      at: locate(at),
      related: related?.map((place) => ({ ...locate(place.at), message: place.message })),
    }),
  );
}
