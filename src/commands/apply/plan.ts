// Dry-runs one CRD and reports every reason not to write it, and writes it as planned.
import { FILE_VOCABULARY } from "../../apiserver/check/vocabulary.js";
import { collectInto, type Diagnostic, type DiagnosticReporter } from "../../core/diagnostic.js";
import { isError, locateFindings } from "../../core/finding.js";
import { isJsonObject, type JsonObject, type JsonValue, ownValue } from "../../core/json.js";
import { releaseOf, type ReleaseOptions } from "../../core/release.js";
import { applySeverityPolicy, hasErrors } from "../../core/verdict.js";
import { unlessMissing } from "../../runtime/cluster/cluster-error.js";
import { applyIfChanged, type ApplyOutcome, ClusterError } from "../../runtime/index.js";
import type { Crd } from "../../schema/crd.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { reportBreakingChanges } from "./breaking.js";
import { reportBadCaBundle } from "./ca-bundle.js";
import { previewTakeOver, takeOver } from "./client-side-apply.js";
import { sentCrd, unlessRejected } from "./cluster-diagnostics.js";
import type { ConnectedOptions } from "./connected-options.js";
import { crdFaults } from "./crd-faults.js";
import { desiredCrd, reportKeptFields } from "./desired-crd.js";
import type { GuardPlanner, GuardStep } from "./guards.js";
import { type LiveCrd, readCrd } from "./live-crd.js";
import { reportManagedVersions } from "./managed-versions.js";
import type { AppliedCrd } from "./options.js";
import type { Input } from "./read-inputs.js";
import { reportStoredVersions } from "./stored-versions.js";

interface Preview {
  /** What is sent to the server. */
  readonly desired: Crd;
  /** Whether the fields of client-side apply are taken first. */
  readonly takesOver: boolean;
  readonly applied: ApplyOutcome<LiveCrd>;
}

/** A CRD that has had its dry run. */
export interface PlannedCrd extends Omit<Preview, "applied"> {
  readonly source: LoadedCrd;
  /** The dry run's result, until the write's replaces it. */
  result: Omit<AppliedCrd, "guard">;
  /** Where the cluster would still differ from the file after a write, unless that is accepted. */
  readonly keptPaths: readonly string[];
  readonly guard: readonly GuardStep[];
}

/** Each list of a CRD's spec is one field, so only maps are entered. What the server has added to a map is left out. */
function narrowed(stored: JsonObject, sent: JsonObject): JsonObject {
  const entries = Object.entries(sent).flatMap(([key, value]): [string, JsonValue][] => {
    const kept = ownValue(stored, key);
    if (value === undefined || kept === undefined) return [];
    return [[key, isJsonObject(kept) && isJsonObject(value) ? narrowed(kept, value) : kept]];
  });
  return Object.fromEntries(entries);
}

/**
 * The fields of `desired`, with the values that they have in `result`, which a forced dry run of it gave. The server
 * looks for conflicts in what it is sent, but stores what it has decoded, without empty values such as `required: []`
 * and with rounded bounds. So a file can conflict with its own result.
 */
function inStoredForm(desired: Crd, result: Crd): Crd {
  return { ...desired, spec: narrowed(result.spec, desired.spec) as Crd["spec"] };
}

/**
 * Why the release that the user named would refuse the CRD. The connected cluster may be newer than their oldest one.
 */
async function releaseErrors({ crd, locate }: LoadedCrd, options: ReleaseOptions): Promise<Diagnostic[]> {
  if (options.kubernetes === undefined) return [];
  const { checkCrd } = await import("../../apiserver/check/check-crd.js");
  const findings = await checkCrd(crd, FILE_VOCABULARY, releaseOf(options));
  return locateFindings(findings.filter(isError), locate);
}

/** `applied` is undefined if the CRD was refused. */
export function resultOf(
  { crd, locate }: LoadedCrd,
  applied: ApplyOutcome | undefined,
  written: boolean,
): PlannedCrd["result"] {
  const paths = applied?.outcome === "changed" ? applied.paths : [];
  return { name: crd.metadata.name, file: locate([]).file, outcome: applied?.outcome ?? "refused", paths, written };
}

export async function writeCrd(
  { cluster, fieldManager, forceConflicts: force }: ConnectedOptions,
  { source, desired, takesOver }: PlannedCrd,
  report: DiagnosticReporter,
): Promise<ApplyOutcome<LiveCrd> | undefined> {
  return unlessRejected(sentCrd(source), report, async () => {
    if (takesOver) await takeOver(cluster, desired.metadata.name, fieldManager);
    return applyIfChanged<LiveCrd>(cluster, desired, { fieldManager, force });
  });
}

function unlessConflict<Result>(request: Promise<Result>): Promise<Result | undefined> {
  return request.catch((error: unknown) => {
    if (error instanceof ClusterError && error.code === "conflict") return undefined;
    throw error;
  });
}

/** It goes on past a conflict, so that one run also shows what forcing would lead to. */
async function dryRun(
  { cluster, fieldManager, forceConflicts }: ConnectedOptions,
  source: LoadedCrd,
  fromFile: Crd,
  report: DiagnosticReporter,
): Promise<Preview> {
  const send = (crd: Crd, force: boolean): Promise<ApplyOutcome<LiveCrd>> =>
    applyIfChanged<LiveCrd>(cluster, crd, { fieldManager, force, dryRun: true });
  const unforced = forceConflicts ? undefined : await unlessConflict(send(fromFile, false));
  if (unforced) return { desired: fromFile, applied: unforced, takesOver: false };

  const forced = await send(fromFile, true);
  const desired = inStoredForm(fromFile, forced.object);
  const agreed = forceConflicts ? undefined : await unlessRejected(sentCrd(source), report, () => send(desired, false));
  if (agreed) return { desired, applied: agreed, takesOver: false };
  const takenOver = await previewTakeOver(cluster, fromFile, fieldManager, forced);
  return { desired: fromFile, applied: takenOver ?? forced, takesOver: takenOver !== undefined };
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
  source: Input,
  guards: GuardPlanner,
  diagnostics: Diagnostic[],
): Promise<PlannedCrd> {
  const found: Diagnostic[] = [];
  const report = collectInto(found);
  const live = await unlessMissing(readCrd(options.cluster, source.crd.metadata.name));
  const fromFile = desiredCrd(source, live, options, report);
  const isPossible = !live || canBeApplied(source, live, report);
  const previewed = isPossible
    ? await unlessRejected(sentCrd(source), report, () => dryRun(options, source, fromFile, report))
    : undefined;
  const { desired = fromFile, takesOver = false, applied: preview } = previewed ?? {};
  if (preview && preview.outcome !== "unchanged") reportBadCaBundle(source, desired, report);
  // What the cluster refuses has been reported, and need not be said twice.
  if (preview) found.push(...(await releaseErrors(source, options)));
  if (preview) reportKeptFields(source, preview.object, options, report);
  if (preview)
    found.push(...(await crdFaults(source, preview.object, { ...options, kubernetes: await options.release() })));
  // Both sides come from the server, so its defaults and its rounding of bounds do not show as changes.
  if (preview?.outcome === "changed" && !options.allowBreaking)
    await reportBreakingChanges(preview.previous, { ...source, crd: preview.object }, options.accept, report);
  const states = preview && { live, next: preview.object, isChanged: preview.outcome !== "unchanged" };
  const guard = states ? await guards.plan(source, states, report) : [];
  if (preview && live) await reportManagedVersions(options, source, live, report);

  const reported = applySeverityPolicy(found, options);
  diagnostics.push(...reported);
  const keptPaths = reported.flatMap(({ code, path }) => (code === "field-kept" && path) || []);
  return {
    source,
    desired,
    takesOver,
    keptPaths,
    guard,
    result: resultOf(source, hasErrors(reported) ? undefined : preview, false),
  };
}
