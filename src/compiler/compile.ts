// The pure pass from sources to CRDs: parse, merge, check.
import type { CrdFinding } from "../analysis/crd-finding.js";
import { reviewCrd } from "../analysis/review-crd.js";
import { withLossesAsOne } from "../analysis/skew/data-loss.js";
import type { ConversionSetting } from "../analysis/skew/external-conversion.js";
import { type Diagnostic, diagnostic } from "../core/diagnostic.js";
import type { Host } from "../core/host.js";
import type { Memory } from "../core/memoize.js";
import { releaseOf, type ReleaseOptions, unknownRelease } from "../core/release.js";
import { applySeverityPolicy, hasErrors, unknownCodes } from "../core/verdict.js";
import type { Crd } from "../schema/crd.js";
import type { DecodedSchemas } from "../schema/decode/readers.js";
import type { Acceptance } from "./acceptance/acceptance.js";
import { TYPE_TERMS } from "./markers/terms.js";
import { isFromConversionSetting, withDefaultConversion } from "./merge/kinds/default-conversion.js";
import { documentWriter } from "./merge/to-document.js";
import type { ResolvedCrd } from "./model/resolved.js";
import { resolveApi, type ResolvedApi, type ResolveOptions } from "./resolve.js";

/** What the checks found, in each CRD. It holds for one release of Kubernetes and one `conversion`. */
export type CheckCache = Memory<Crd, readonly CrdFinding[]>;

export interface CompilerOptions extends ResolveOptions, ReleaseOptions {
  readonly conversion?: ConversionSetting;
  /** A caller that compiles many times passes this, so that an unchanged CRD is not checked again. */
  readonly checked?: CheckCache;
  /** Gives each path at which versions lose data a diagnostic of its own. */
  readonly eachLoss?: boolean;
}

export interface CompiledCrd {
  readonly crd: Crd;
  /** The same CRD, with the place in the sources of each value. */
  readonly resolved: ResolvedCrd;
}

export interface CompiledApi extends Pick<ResolvedApi, "sources" | "lookups" | "acceptance"> {
  /** Sorted by file name; none if there is an error. */
  readonly crds: readonly CompiledCrd[];
  /** `@allow`, `accept`, `allow` and `strict` have been applied. */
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

/** The findings about a CRD that are not accepted, at the lines of its types. */
export function diagnosticsInTypes(
  findings: readonly CrdFinding[],
  resolved: ResolvedCrd,
  acceptance: Acceptance,
  eachLoss = false,
): Diagnostic[] {
  const left = findings.filter((finding) => !acceptance.acceptsFinding(finding, resolved));
  return (eachLoss ? left : withLossesAsOne(left, TYPE_TERMS)).flatMap((finding) => {
    if (!isFromConversionSetting(resolved, finding.at)) return acceptance.diagnose(finding, resolved);
    const { code, message, fix, severity } = finding;
    return [diagnostic(code, { message: `In the setting "conversion": ${message}`, fix, severity })];
  });
}

/** What `check` would say of each CRD. */
async function checkCrds(
  crds: readonly CompiledCrd[],
  acceptance: Acceptance,
  options: CompilerOptions,
): Promise<Diagnostic[]> {
  const { checked, conversion, eachLoss } = options;
  const perCrd: Diagnostic[][] = [];
  const decoded: DecodedSchemas = new Map();
  for (const { resolved, crd } of crds) {
    const findings =
      checked?.get(crd) ?? (await reviewCrd(crd, TYPE_TERMS, { release: releaseOf(options), conversion, decoded }));
    checked?.set(crd, findings);
    perCrd.push(diagnosticsInTypes(findings, resolved, acceptance, eachLoss));
  }
  return perCrd.flat();
}

/** `earlier` is what the caller has found wrong so far. It is reported with the rest, and counts as much. */
export async function compileCrds(
  host: Host,
  options: CompilerOptions,
  earlier: readonly Diagnostic[] = [],
): Promise<CompiledApi> {
  const { paths, allow } = options;
  // Warnings do not stop the work, even under `strict`, so that one run shows all that there is to correct.
  const isFatal = (found: readonly Diagnostic[]): boolean => hasErrors(applySeverityPolicy(found, { allow }));
  const api = resolveApi(host, options);
  const { acceptance, sources, lookups } = api;
  const found = [...checkOptions(options), ...earlier, ...api.diagnostics];
  if (api.kinds.length === 0 && !isFatal(api.diagnostics)) {
    found.push(diagnostic("no-kinds", { message: `There is no kind in ${paths.join(", ")}.` }));
  }
  const crds = isFatal(found) ? [] : build(api.crds, options);
  const diagnostics = applySeverityPolicy([...found, ...(await checkCrds(crds, acceptance, options))], options);
  return { crds: hasErrors(diagnostics) ? [] : crds, diagnostics, acceptance, sources, lookups };
}
