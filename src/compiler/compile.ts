// The pure pass from sources to CRDs: parse, merge, check.
import { reviewCrd } from "../analysis/review-crd.js";
import { type Diagnostic, diagnostic } from "../core/diagnostic.js";
import { type Finding, locateFindings } from "../core/finding.js";
import type { Host } from "../core/host.js";
import type { Memory } from "../core/memoize.js";
import { AS_LISTED, type WorkOrder } from "../core/order.js";
import { type Release, releaseOf, type ReleaseOptions, unknownRelease } from "../core/release.js";
import { applySeverityPolicy, hasErrors, type SeverityOptions, unknownCodes } from "../core/verdict.js";
import type { Conversion, Crd } from "../schema/crd.js";
import type { DecodedSchemas } from "../schema/decode/readers.js";
import { TYPE_TERMS } from "./markers/terms.js";
import { mergeApi } from "./merge/index.js";
import { isFromConversionSetting, withDefaultConversion } from "./merge/kinds/default-conversion.js";
import { locateInSources } from "./merge/locate.js";
import { documentWriter } from "./merge/to-document.js";
import type { ResolvedCrd } from "./model/resolved.js";
import { parseApi, type ParsedApi } from "./parse/index.js";

/** What the checks found, in each CRD. It holds for one release of Kubernetes. */
export type CheckCache = Memory<Crd, readonly Finding[]>;

export interface CompilerOptions extends SeverityOptions, ReleaseOptions {
  /** Source files and folders. */
  readonly paths: readonly string[];
  readonly maxDescriptionLength?: number;
  readonly conversion?: Conversion;
  readonly order?: WorkOrder;
  /** A caller that compiles many times passes this, so that an unchanged CRD is not checked again. */
  readonly checked?: CheckCache;
}

export interface CompiledCrd {
  readonly crd: Crd;
  /** The same CRD, with the place in the sources of each value. */
  readonly resolved: ResolvedCrd;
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

/** A type that several kinds use has one schema object in all of them, which is then checked and printed once. */
function build(merged: readonly ResolvedCrd[], { maxDescriptionLength, conversion }: CompilerOptions): CompiledCrd[] {
  const write = documentWriter(maxDescriptionLength);
  return merged
    .map((each) => withDefaultConversion(each, conversion))
    .map((resolved) => ({ resolved, crd: write(resolved) }));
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
async function checkCrds(crds: readonly CompiledCrd[], release: Release, checked?: CheckCache): Promise<Diagnostic[]> {
  const perCrd: Diagnostic[][] = [];
  const decoded: DecodedSchemas = new Map();
  for (const { resolved, crd } of crds) {
    const findings = checked?.get(crd) ?? (await reviewCrd(crd, TYPE_TERMS, release, decoded));
    checked?.set(crd, findings);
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
  const crds = isFatal(found) ? [] : build(merged.crds, options);
  const diagnostics = applySeverityPolicy(
    [...found, ...(await checkCrds(crds, releaseOf(options), options.checked))],
    options,
  );
  return { crds: hasErrors(diagnostics) ? [] : crds, diagnostics, sources: api.sources, lookups: api.lookups };
}
