// Narrow acceptance in the types: `@allow` on a declaration, and the entries of `accept`.
import type { CrdFinding } from "../../analysis/crd-finding.js";
import { type AcceptedChange, entryFor, isAccepted, orAccept, type Subject } from "../../analysis/diff/acceptance.js";
import { CATALOGUE, type DiagnosticCode } from "../../core/catalogue/index.js";
import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { isInPackage } from "../../core/file-path.js";
import { locateFindings } from "../../core/finding.js";
import { type Location, sameLocation, showLocation } from "../../core/location.js";
import type { DocumentPath } from "../../core/path.js";
import { didYouMean, type Suggestion, suggestionFor } from "../../core/suggest.js";
import { isAllowable, isAllowableError, isCode } from "../../core/verdict.js";
import { locateInSources } from "../merge/locate.js";
import type { ResolvedCrd } from "../model/resolved.js";
import type { ParsedApi } from "../parse/index.js";
import { type Allowance, covers } from "./allowance.js";
import { fieldsFrom, placesAlong } from "./field-places.js";

function placeOf({ file, line, column }: Diagnostic): Location[] {
  return file === undefined || line === undefined || column === undefined ? [] : [{ file, line, column }];
}

function unusedAllow({ code, at }: Allowance): Diagnostic {
  const report = (message: string, fix?: string, suggestion?: Suggestion): Diagnostic =>
    diagnostic("unused-allow", { message, at, fix, suggestion });
  const codes = Object.keys(CATALOGUE);
  if (code === "")
    return report("@allow names no code.", "Write @allow CODE, with the code that is shown in brackets.");
  if (!isCode(code))
    return report(
      `There is no diagnostic code "${code}" to allow.`,
      didYouMean(code, codes),
      suggestionFor(code, codes),
    );
  if (!isAllowable(code)) return report(`${code} cannot be allowed.`, "Remove the tag.");
  return report(`@allow ${code} silences nothing here.`);
}

/** Records which tags have silenced a diagnostic, so an instance serves only one run. */
export class Acceptance {
  private readonly allowances: Allowance[];
  private readonly used: Location[] = [];

  constructor(
    private readonly api: Pick<ParsedApi, "allowances" | "extentAt">,
    private readonly crds: readonly ResolvedCrd[],
    private readonly accept: readonly AcceptedChange[] = [],
  ) {
    this.allowances = [...api.allowances];
  }

  add(allowances: readonly Allowance[]): void {
    this.allowances.push(...allowances);
  }

  /** Whether the declaration of the field at this path of the CRD, or that of its type, allows the code. */
  allowsAt(code: DiagnosticCode, crd: ResolvedCrd, at: DocumentPath): boolean {
    return this.allowances.some((each) => each.code === code) && this.allows(code, this.placesFor(crd, at));
  }

  acceptsFinding(finding: CrdFinding, crd: ResolvedCrd): boolean {
    const { code, at } = finding;
    return isAllowable(code) && (this.allowsAt(code, crd, at) || isAccepted(finding, this.accept));
  }

  /**
   * Turns a finding into a diagnostic. An error that can be accepted is located in the user's code, and says how to
   * accept it.
   */
  diagnose(finding: CrdFinding, crd: ResolvedCrd): Diagnostic[] {
    const { code, at, fix = CATALOGUE[code].fix } = finding;
    if (!isAllowableError(code)) return locateFindings([finding], (path) => locateInSources(crd, path));
    const step = `put @allow ${code} on this declaration, or add ${entryFor(code, finding)} to accept in crdgen.yaml`;
    const locate = (path: DocumentPath): Location => {
      const place = locateInSources(crd, path);
      return path === at ? (this.placesFor(crd, at).find((each) => this.api.extentAt(each)) ?? place) : place;
    };
    return locateFindings([{ ...finding, fix: orAccept(fix, step) }], locate);
  }

  /** Drops accepted diagnostics about the sources, and tells for each remaining error how to accept it. */
  apply(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    return diagnostics
      .filter((each) => !this.acceptsDiagnostic(each))
      .map((each) => (isAllowableError(each.code) ? { ...each, fix: orAccept(each.fix, this.stepFor(each)) } : each));
  }

  /** The tags that have silenced nothing, except those whose code belongs to another command (`isLeftToOthers`). */
  unused(isLeftToOthers: (code: string) => boolean): Diagnostic[] {
    return this.allowances
      .filter(({ code, at }) => !isLeftToOthers(code) && !this.used.some((each) => sameLocation(each, at)))
      .filter(({ at }) => !isInPackage(at.file))
      .map(unusedAllow);
  }

  private allows(code: DiagnosticCode, places: readonly Location[]): boolean {
    const matches = this.allowances.filter((each) => each.code === code && places.some((at) => covers(each, at)));
    this.used.push(...matches.map(({ at }) => at));
    return matches.length > 0;
  }

  /** A field of a package's type is allowed at the user's field that leads to it. */
  private placesFor(crd: ResolvedCrd, at: DocumentPath): Location[] {
    const places = [locateInSources(crd, at)];
    for (const field of placesAlong(crd, at)) {
      places.push(...field);
      if (field.some((place) => this.api.extentAt(place))) break;
    }
    return places;
  }

  /** A declaration may be used by many fields. Its diagnostic is accepted only if the entries name all of them. */
  private acceptsDiagnostic(found: Diagnostic): boolean {
    const { code, related = [] } = found;
    if (!isAllowable(code)) return false;
    if (this.allows(code, [...placeOf(found), ...related])) return true;
    if (!this.accept.some((entry) => entry.code === code)) return false;
    const isNamed = (subject: Subject): boolean => isAccepted({ ...subject, code }, this.accept);
    const fields = this.fieldsOf(found);
    return fields.length > 0 ? fields.every((levels) => levels.some(isNamed)) : isNamed({});
  }

  private fieldsOf(found: Diagnostic): Subject[][] {
    const [declaration] = placeOf(found).flatMap((place) => this.api.extentAt(place) ?? []);
    return declaration ? fieldsFrom(this.crds, declaration) : [];
  }

  private stepFor(found: Diagnostic): string {
    const { code, related = [] } = found;
    const places = [...placeOf(found), ...related];
    const own = places.find((place) => this.api.extentAt(place));
    if (!own) return `pass --allow ${code}`;
    return `put @allow ${code} on ${own === places[0] ? "this declaration" : `the declaration at ${showLocation(own)}`}`;
  }
}
