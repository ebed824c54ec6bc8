// The pure pass from sources to CRDs: parse, merge, check.
import type { CrdFinding } from "../analysis/crd-finding.js";
import { reviewCrd } from "../analysis/review-crd.js";
import { withLossesAsOne } from "../analysis/skew/data-loss.js";
import type { ConversionSetting } from "../analysis/skew/external-conversion.js";
import { type Diagnostic, diagnostic } from "../core/diagnostic.js";
import type { Host } from "../core/host.js";
import { remembered } from "../core/memoize.js";
import { NAMESPACED_NAME } from "../core/names.js";
import { releaseOf, type ReleaseOptions, unknownRelease } from "../core/release.js";
import { applySeverityPolicy, hasErrors, unknownCodes } from "../core/verdict.js";
import { withCaInjection } from "../schema/ca-injection.js";
import type { Crd } from "../schema/crd.js";
import type { Acceptance } from "./acceptance/acceptance.js";
import { findingsToShow } from "./check-scope.js";
import { TYPE_VOCABULARY } from "./markers/vocabulary.js";
import { type CompiledCrd, CompilerMemory } from "./memory.js";
import {
  isConvertedExternally,
  isFromConversionSetting,
  withDefaultConversion,
} from "./merge/kinds/default-conversion.js";
import { documentWriter } from "./merge/to-document.js";
import type { ResolvedCrd } from "./model/resolved.js";
import { resolveApi, type ResolvedApi, type ResolveOptions } from "./resolve.js";

export type { CompiledCrd };

export interface CompilerOptions extends ResolveOptions, ReleaseOptions {
  readonly conversion?: ConversionSetting;
  readonly injectCaFrom?: string;
  /** Gives each path at which versions lose data a diagnostic of its own. */
  readonly eachLoss?: boolean;
  /** Is awaited between the steps of a run, and ends the run by throwing. */
  readonly pause?: () => Promise<void>;
}

export interface CompiledApi extends ResolvedApi {
  /** Sorted by file name; none if there is an error. */
  readonly crds: readonly CompiledCrd[];
  /** Those that were whole enough to be checked, with or without an error. */
  readonly checked: readonly CompiledCrd[];
  /** `@allow`, `accept`, `allow` and `strict` have been applied. */
  readonly diagnostics: readonly Diagnostic[];
}

function checkOptions(options: CompilerOptions): Diagnostic[] {
  const { maxDescriptionLength: length = 0, injectCaFrom } = options;
  const message = `maxDescriptionLength must be a whole number from 0 up, not ${length}.`;
  return [
    ...unknownCodes(options),
    ...unknownRelease(options),
    ...(Number.isInteger(length) && length >= 0 ? [] : [diagnostic("usage", { message })]),
    ...(injectCaFrom === undefined || NAMESPACED_NAME.test(injectCaFrom)
      ? []
      : [diagnostic("usage", { message: `injectCaFrom must be NAMESPACE/NAME, not ${injectCaFrom}.` })]),
  ];
}

/** A type that several kinds use has one schema object in all of them, which is then checked and printed once. */
function builder(
  { maxDescriptionLength, conversion, injectCaFrom }: CompilerOptions,
  memory: CompilerMemory,
): (model: ResolvedCrd) => CompiledCrd {
  const settings = JSON.stringify([maxDescriptionLength, conversion, injectCaFrom]);
  if (memory.builder?.settings !== settings) {
    const [write, built] = [documentWriter(maxDescriptionLength), new WeakMap<ResolvedCrd, CompiledCrd>()];
    const build = (model: ResolvedCrd): CompiledCrd => {
      const resolved = withDefaultConversion(model, conversion);
      const crd = write(resolved);
      const callsWebhook = crd.spec.conversion?.strategy === "Webhook" || isConvertedExternally(resolved);
      return { resolved, crd: memory.withKnownParts(callsWebhook ? withCaInjection(crd, injectCaFrom) : crd) };
    };
    memory.builder = { settings, build: (model) => remembered(built, model, build) };
  }
  return memory.builder.build;
}

/** Gives a function that finds what `check` would say of a CRD. */
function reviewer(options: CompilerOptions, memory: CompilerMemory): (crd: Crd) => Promise<readonly CrdFinding[]> {
  const review = { release: releaseOf(options), conversion: options.conversion, decoded: memory.decoded };
  const settings = JSON.stringify([review.release, review.conversion]);
  return async (crd) => {
    const known = memory.findings.get(crd);
    if (known?.settings === settings) return known.found;
    await options.pause?.();
    const found = await reviewCrd(crd, TYPE_VOCABULARY, review);
    memory.findings.set(crd, { settings, found });
    return found;
  };
}

/** The findings about a CRD that are not accepted, at the lines of its types. */
export function diagnosticsInTypes(
  findings: readonly CrdFinding[],
  resolved: ResolvedCrd,
  acceptance: Acceptance,
  eachLoss = false,
): Diagnostic[] {
  const left = findings.filter((finding) => !acceptance.acceptsFinding(finding, resolved));
  return (eachLoss ? left : withLossesAsOne(left, TYPE_VOCABULARY)).flatMap((finding) => {
    if (!isFromConversionSetting(resolved, finding.at)) return acceptance.diagnose(finding, resolved);
    const { code, message, fix, severity } = finding;
    return [diagnostic(code, { message: `In the setting "conversion": ${message}`, fix, severity })];
  });
}

/** `earlier` is what the caller has found wrong so far. It is reported with the rest, and counts as much. */
export async function compileCrds(
  host: Host,
  options: CompilerOptions,
  memory = new CompilerMemory(),
  earlier: readonly Diagnostic[] = [],
): Promise<CompiledApi> {
  const { paths, allow, eachLoss } = options;
  // Warnings do not stop the work, even under `strict`, so that one run shows all that there is to correct.
  const errorsIn = (found: readonly Diagnostic[]): Diagnostic[] =>
    applySeverityPolicy(found, { allow }).filter(({ severity }) => severity === "error");
  await options.pause?.();
  const api = await resolveApi(host, options, memory);
  const ofOptions = checkOptions(options);
  const found = [...ofOptions, ...earlier, ...api.diagnostics];
  const errors = errorsIn([...ofOptions, ...api.diagnostics]);
  if (api.kinds.length === 0 && errorsIn(api.diagnostics).length === 0)
    found.push(diagnostic("no-kinds", { message: `There is no kind in ${paths.join(", ")}.` }));

  const [build, review] = [builder(options, memory), reviewer(options, memory)];
  const crds: CompiledCrd[] = [];
  for (const model of api.models) {
    const isShown = findingsToShow(api, model, errors);
    if (!isShown) continue;
    const { crd, resolved } = build(model);
    crds.push({ crd, resolved });
    found.push(...diagnosticsInTypes((await review(crd)).filter(isShown), resolved, api.acceptance, eachLoss));
  }
  const diagnostics = applySeverityPolicy(found, options);
  return { ...api, crds: hasErrors(diagnostics) ? [] : crds, checked: crds, diagnostics };
}
