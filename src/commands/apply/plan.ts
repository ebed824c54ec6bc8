// Dry-runs one CRD, and reports every reason not to write it.
import { skewWarnings } from "../../analysis/skew/skew-warning.js";
import { FILE_TERMS } from "../../apiserver/check/terms.js";
import { collectInto, type Diagnostic, type DiagnosticReporter } from "../../core/diagnostic.js";
import { locateFindings } from "../../core/finding.js";
import { applySeverityPolicy, hasErrors } from "../../core/verdict.js";
import { unlessMissing } from "../../runtime/cluster/cluster-error.js";
import { applyIfChanged, type ApplyOutcome, type Cluster } from "../../runtime/index.js";
import type { Crd } from "../../schema/crd.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { reportBreakingChanges } from "./breaking.js";
import { isCrdRejection, reportRejection } from "./cluster-diagnostics.js";
import { desiredCrd, reportKeptFields } from "./desired-crd.js";
import { type LiveCrd, readCrd } from "./live-crd.js";
import type { AppliedCrd, ApplyOptions } from "./options.js";
import { releaseErrors } from "./release-errors.js";
import { reportStoredVersions } from "./stored-versions.js";

/** The options, with their defaults filled in and the cluster chosen. */
export interface ConnectedOptions extends ApplyOptions {
  readonly cluster: Cluster;
  readonly fieldManager: string;
  readonly timeoutSeconds: number;
}

/** A CRD that has had its dry run. */
export interface PlannedCrd {
  readonly source: LoadedCrd;
  /** What is sent to the server. */
  readonly desired: Crd;
  /** The dry run's result, until the write's replaces it. */
  result: AppliedCrd;
}

/** `applied` is undefined if the CRD was refused. */
export function resultOf({ crd, locate }: LoadedCrd, applied: ApplyOutcome | undefined, written: boolean): AppliedCrd {
  const paths = applied?.outcome === "changed" ? applied.paths : [];
  return { name: crd.metadata.name, file: locate([]).file, outcome: applied?.outcome ?? "refused", paths, written };
}

/** A dry run goes on past a conflict, so that one run also shows what forcing would lead to. */
export async function applyCrd(
  options: ConnectedOptions,
  { source, desired }: Pick<PlannedCrd, "source" | "desired">,
  report: DiagnosticReporter,
): Promise<ApplyOutcome<LiveCrd> | undefined> {
  const { cluster, fieldManager, forceConflicts: force, dryRun } = options;
  try {
    return await applyIfChanged<LiveCrd>(cluster, desired, { fieldManager, force, dryRun });
  } catch (error) {
    if (!isCrdRejection(error)) throw error;
    reportRejection(source, error, report);
    const canGoOn = error.code === "conflict" && dryRun && !force;
    return canGoOn ? applyCrd({ ...options, forceConflicts: true }, { source, desired }, report) : undefined;
  }
}

function canBeApplied(source: LoadedCrd, live: LiveCrd, report: DiagnosticReporter): boolean {
  if (live.metadata.deletionTimestamp === undefined) return !reportStoredVersions(source, live, report);
  report("crd-refused", {
    message: `${live.metadata.name} is being deleted from the cluster.`,
    at: source.locate([]),
    fix: "Wait until it is gone. A finalizer on one of its objects may be holding it up.",
  });
  return false;
}

export async function planCrd(
  options: ConnectedOptions,
  source: LoadedCrd,
  diagnostics: Diagnostic[],
): Promise<PlannedCrd> {
  const found: Diagnostic[] = [];
  const report = collectInto(found);
  const live = await unlessMissing(readCrd(options.cluster, source.crd.metadata.name));
  const desired = desiredCrd(source, live, options.fieldManager, report);
  const isPossible = !live || canBeApplied(source, live, report);
  const preview = isPossible ? await applyCrd({ ...options, dryRun: true }, { source, desired }, report) : undefined;
  // What the cluster refuses has been reported, and need not be said twice.
  if (preview) found.push(...(await releaseErrors(source, options)));
  if (preview) reportKeptFields(source, preview.object, report);
  // The result may have a webhook that the file lacks, because another manager set it.
  if (preview) found.push(...locateFindings(skewWarnings(preview.object, FILE_TERMS), source.locate));
  // Both sides come from the server, so its defaults and its rounding of bounds do not show as changes.
  if (preview?.outcome === "changed" && !options.allowBreaking)
    await reportBreakingChanges(preview.previous, { ...source, crd: preview.object }, options.accept, report);

  const reported = applySeverityPolicy(found, options);
  diagnostics.push(...reported);
  return { source, desired, result: resultOf(source, hasErrors(reported) ? undefined : preview, false) };
}
