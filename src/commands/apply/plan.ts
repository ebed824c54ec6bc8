// The dry run of one CRD, and all that speaks against writing it.
import { collectInto, type Diagnostic, type DiagnosticReporter } from "../../core/diagnostic.js";
import { applySeverityPolicy, hasErrors } from "../../core/verdict.js";
import { unlessMissing } from "../../runtime/cluster/cluster-error.js";
import { applyIfChanged, type ApplyOutcome, type Cluster } from "../../runtime/index.js";
import type { Crd } from "../../schema/crd.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { reportBreakingChanges } from "./breaking.js";
import { isAboutCrd, reportRefusal } from "./cluster-diagnostics.js";
import { intentOf, reportKeptFields } from "./intent.js";
import { type LiveCrd, readCrd } from "./live-crd.js";
import type { AppliedCrd, ApplyOptions } from "./options.js";
import { reportStoredVersions } from "./stored-versions.js";

export interface Job extends ApplyOptions {
  readonly cluster: Cluster;
  readonly fieldManager: string;
  readonly timeoutSeconds: number;
}

export interface Step {
  readonly source: LoadedCrd;
  readonly intent: Crd;
  /** What has become of the CRD so far. */
  result: AppliedCrd;
}

/** No `applied` means that the CRD was refused. */
export function resultOf({ crd, locate }: LoadedCrd, applied: ApplyOutcome | undefined, written: boolean): AppliedCrd {
  const paths = applied?.outcome === "changed" ? applied.paths : [];
  return { name: crd.metadata.name, file: locate([]).file, outcome: applied?.outcome ?? "refused", paths, written };
}

/** A dry run goes on past a conflict, so that one run also shows what forcing would lead to. */
export async function applyCrd(
  job: Job,
  { source, intent }: Pick<Step, "source" | "intent">,
  report: DiagnosticReporter,
): Promise<ApplyOutcome<LiveCrd> | undefined> {
  const { cluster, fieldManager, forceConflicts: force, dryRun } = job;
  try {
    return await applyIfChanged<LiveCrd>(cluster, intent, { fieldManager, force, dryRun });
  } catch (error) {
    if (!isAboutCrd(error)) throw error;
    reportRefusal(source, error, report);
    const canGoOn = error.code === "conflict" && dryRun && !force;
    return canGoOn ? applyCrd({ ...job, forceConflicts: true }, { source, intent }, report) : undefined;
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

export async function plan(job: Job, source: LoadedCrd, diagnostics: Diagnostic[]): Promise<Step> {
  const found: Diagnostic[] = [];
  const report = collectInto(found);
  const live = await unlessMissing(readCrd(job.cluster, source.crd.metadata.name));
  const intent = intentOf(source, live, job.fieldManager, report);
  const isPossible = !live || canBeApplied(source, live, report);
  const preview = isPossible ? await applyCrd({ ...job, dryRun: true }, { source, intent }, report) : undefined;
  if (preview) reportKeptFields(source, preview.object, report);
  // Both sides come from the server, so its defaults and its rounding of bounds are no difference.
  if (preview?.outcome === "changed" && !job.allowBreaking)
    reportBreakingChanges(preview.previous, { ...source, crd: preview.object }, job.accept, report);

  const judged = applySeverityPolicy(found, job);
  diagnostics.push(...judged);
  return { source, intent, result: resultOf(source, hasErrors(judged) ? undefined : preview, false) };
}
