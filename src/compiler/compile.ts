// The pure pass from sources to CRDs: parse, merge, check.
import { reviewCrd } from "../analysis/review-crd.js";
import { type Diagnostic, diagnostic } from "../core/diagnostic.js";
import { type Finding, locateFindings } from "../core/finding.js";
import type { Host } from "../core/host.js";
import { canonicalText } from "../core/json.js";
import { AS_LISTED, type WorkOrder } from "../core/order.js";
import { type Release, releaseOf, type ReleaseOptions, unknownRelease } from "../core/release.js";
import { applySeverityPolicy, hasErrors, type SeverityOptions, unknownCodes } from "../core/verdict.js";
import type { Conversion, Crd } from "../schema/crd.js";
import { TYPE_TERMS } from "./markers/terms.js";
import { mergeApi } from "./merge/index.js";
import { isFromConversionSetting, withDefaultConversion } from "./merge/kinds/default-conversion.js";
import { locateInSources } from "./merge/locate.js";
import { toDocument } from "./merge/to-document.js";
import type { ResolvedCrd } from "./model/resolved.js";
import { parseApi, type ParsedApi } from "./parse/index.js";

/** What the checks found, by a CRD's canonical text. It holds for one release of Kubernetes. */
export type CheckCache = Map<string, readonly Finding[]>;

export interface CompilerOptions extends SeverityOptions, ReleaseOptions {
  /** Source files and folders. */
  readonly paths: readonly string[];
  readonly maxDescriptionLength?: number;
  readonly conversion?: Conversion;
  readonly order?: WorkOrder;
  /** A caller that compiles many times passes the same map, so that an unchanged CRD is not checked again. */
  readonly checked?: CheckCache;
}

export interface CompiledCrd {
  readonly crd: Crd;
  /** The same CRD, with the place in the sources of each value. */
  readonly resolved: ResolvedCrd;
  /** Its JSON with sorted keys. */
  readonly canonical: string;
}

export interface CompiledApi extends Pick<ParsedApi, "sources" | "lookups"> {
  /** Sorted by file name; none if there is an error. */
  readonly crds: readonly CompiledCrd[];
  /** `allow` and `strict` have been applied. */
  readonly diagnostics: readonly Diagnostic[];
}

function checkOptions(options: CompilerOptions): Diagnostic[] {
  const { maxDescriptionLength: length = 0 } = options;
  const message = `maxDescriptionLength must be a whole number from 0 up, not ${length}.`;
  return [
    ...unknownCodes(options),
    ...unknownRelease(options),
    ...(Number.isInteger(length) && length >= 0 ? [] : [diagnostic("usage", { message })]),
  ];
}

function build(merged: ResolvedCrd, { maxDescriptionLength, conversion }: CompilerOptions): CompiledCrd {
  const resolved = withDefaultConversion(merged, conversion);
  const crd = toDocument(resolved, maxDescriptionLength);
  return { resolved, crd, canonical: canonicalText(crd) };
}

function locateInTypes(findings: readonly Finding[], resolved: ResolvedCrd): Diagnostic[] {
  return findings.flatMap((finding) => {
    if (!isFromConversionSetting(resolved, finding.at))
      return locateFindings([finding], (path) => locateInSources(resolved, path));
    const { code, message, fix, severity } = finding;
    return [diagnostic(code, { message: `In the setting "conversion": ${message}`, fix, severity })];
  });
}

/** What `check` would say of each CRD, at the lines of the types. */
async function checkCrds(
  crds: readonly CompiledCrd[],
  release: Release,
  checked: CheckCache = new Map(),
): Promise<Diagnostic[]> {
  const perCrd: Diagnostic[][] = [];
  for (const { resolved, crd, canonical } of crds) {
    const findings = checked.get(canonical) ?? (await reviewCrd(crd, TYPE_TERMS, release));
    checked.set(canonical, findings);
    perCrd.push(locateInTypes(findings, resolved));
  }
  return perCrd.flat();
}

/** `earlier` is what the caller has found wrong so far. It is reported with the rest, and counts as much. */
export async function compileCrds(
  host: Host,
  options: CompilerOptions,
  earlier: readonly Diagnostic[] = [],
): Promise<CompiledApi> {
  const { paths, allow, order = AS_LISTED } = options;
  // Warnings do not stop the work, even under `strict`, so that one run shows all that there is to correct.
  const isFatal = (found: readonly Diagnostic[]): boolean => hasErrors(applySeverityPolicy(found, { allow }));
  const api = parseApi(host, paths, order);
  const merged = mergeApi(api.kinds);
  const found = [...checkOptions(options), ...earlier, ...api.diagnostics, ...merged.diagnostics];
  if (api.kinds.length === 0 && !isFatal(api.diagnostics)) {
    found.push(diagnostic("no-kinds", { message: `There is no kind in ${paths.join(", ")}.` }));
  }
  const crds = isFatal(found) ? [] : merged.crds.map((resolved) => build(resolved, options));
  const diagnostics = applySeverityPolicy(
    [...found, ...(await checkCrds(crds, releaseOf(options), options.checked))],
    options,
  );
  return { crds: hasErrors(diagnostics) ? [] : crds, diagnostics, sources: api.sources, lookups: api.lookups };
}
