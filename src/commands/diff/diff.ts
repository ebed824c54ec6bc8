import { type AcceptedChange, fixFor } from "../../analysis/diff/acceptance.js";
import {
  type ChangeCode,
  type ChangeLevel,
  describeChange,
  isProblem,
  severityOf,
  shownField,
} from "../../analysis/diff/change.js";
import { compareApis, type CrdChange } from "../../analysis/diff/compare-apis.js";
import { idleEntries } from "../../analysis/diff/idle-entries.js";
import type { ConversionSetting } from "../../analysis/skew/external-conversion.js";
import { attempt, attemptAsync, type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import type { Host, HostOptions } from "../../core/host.js";
import { withoutUndefined } from "../../core/json.js";
import type { Location } from "../../core/location.js";
import { type ReleaseOptions, unknownRelease } from "../../core/release.js";
import {
  applySeverityPolicy,
  hasErrors,
  type SeverityOptions,
  unknownCodes,
  type Verdict,
  verdict,
} from "../../core/verdict.js";
import { STANDARD_INPUT } from "../../host/manifests/read-manifests.js";
import type { ExcludeOptions } from "../../host/manifests/select-files.js";
import { openHost } from "../../host/open-host.js";
import type { Crd } from "../../schema/crd.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import type { Baselined } from "./baseline.js";
import { reportIdleEntries } from "./idle-entries.js";
import { loadSide } from "./load-side.js";

export interface DiffOptions extends HostOptions, ExcludeOptions, SeverityOptions, ReleaseOptions {
  /** CRD files or sources: a file, a folder, `git:REF:PATH`, or `-` for standard input. */
  readonly old: string;
  readonly new: string;
  /** Deliberate changes, which give no diagnostic. */
  readonly accept?: readonly AcceptedChange[];
  /** A file of changes to accept. Each entry matches exactly one change, with its old and new value. */
  readonly baseline?: string;
  /** Writes to `baseline` each breaking or risky change that is not accepted otherwise. */
  readonly updateBaseline?: boolean;
  /** As for `generate`, on a side that is sources. */
  readonly maxDescriptionLength?: number;
  /** As for `generate`, on a side that is sources. A git revision that has a `crdgen.yaml` takes it from there. */
  readonly conversion?: ConversionSetting;
  /** As for `generate`, on a side that is sources. */
  readonly injectCaFrom?: string;
  /** The settings file to look for in a git revision. Default: `crdgen.yaml`. */
  readonly configFile?: string;
}

export interface ApiChange {
  readonly level: ChangeLevel;
  readonly code: ChangeCode;
  readonly group: string;
  readonly kind: string;
  /** Absent from a change to the whole CRD. */
  readonly version?: string;
  /** The field, such as `spec.ports[*].name`. */
  readonly path?: string;
  readonly message: string;
  /** Set on a breaking or risky change that `@allow`, `accept`, `allow` or the baseline covers. */
  readonly accepted: boolean;
  /** Its place on each side, or the place of its nearest ancestor. A CRD that is new or gone has only one. */
  readonly old?: Location;
  readonly new?: Location;
}

export interface ChangeDiagnostic extends Diagnostic {
  /** If it is about a change, the index of that in `changes`. */
  readonly change?: number;
}

export interface DiffResult extends Verdict {
  readonly diagnostics: readonly ChangeDiagnostic[];
  /** By kind, version and field path. */
  readonly changes: readonly ApiChange[];
  /** Remarks that do not affect the outcome, such as a path that the old revision lacks. */
  readonly notes: readonly string[];
}

type Places = Pick<ApiChange, "old" | "new">;

function placesOf(
  { crds, at, wasAt = at }: CrdChange,
  before: readonly LoadedCrd[],
  after: readonly LoadedCrd[],
): Places {
  const loaded = (side: readonly LoadedCrd[], crd?: Crd): LoadedCrd | undefined =>
    side.find((each) => each.crd === crd);
  return { old: loaded(before, crds.before)?.locate(wasAt), new: loaded(after, crds.after)?.locate(at) };
}

function isAllowedInTypes({ code, level, crds, at }: CrdChange, after: readonly LoadedCrd[]): boolean {
  const { resolved, acceptance } = after.find(({ crd }) => crd === crds.after) ?? {};
  return (
    level !== "info" && isProblem(code) && resolved !== undefined && acceptance?.allowsAt(code, resolved, at) === true
  );
}

function apiChange(change: CrdChange, places: Places): ApiChange {
  const { level, code, group, kind, version, message, accepted } = change;
  return withoutUndefined({
    level,
    code,
    group,
    kind,
    version,
    path: shownField(change),
    message,
    accepted,
    ...places,
  });
}

function diagnosticsOf(change: CrdChange, { old, new: now }: Places, index: number): ChangeDiagnostic[] {
  const { level, code, accepted, path } = change;
  if (level === "info" || accepted || !isProblem(code)) return [];
  const related = old && now ? [{ ...old, message: "Before the change." }] : [];
  const fix = fixFor(code, change);
  const details = { severity: severityOf(change), message: describeChange(change), at: now ?? old, path, fix, related };
  return [{ ...diagnostic(code, details), change: index }];
}

function usageFaults(options: DiffOptions): Diagnostic[] {
  const faults = [...unknownCodes(options), ...unknownRelease(options)];
  if (options.old === STANDARD_INPUT && options.new === STANDARD_INPUT) {
    faults.push(diagnostic("usage", { message: "Only one side can be standard input.", fix: "Save one to a file." }));
  }
  if (options.updateBaseline && options.baseline === undefined) {
    faults.push(diagnostic("usage", { message: "There is no baseline to update.", fix: "Add --baseline FILE." }));
  }
  return faults;
}

async function withBaseline(host: Host, changes: readonly CrdChange[], options: DiffOptions): Promise<Baselined> {
  if (options.baseline === undefined) return { changes, notes: [] };
  const { applyBaseline, updateBaseline } = await import("./baseline.js");
  return (options.updateBaseline ? updateBaseline : applyBaseline)(host, options.baseline, changes);
}

export async function diff(options: DiffOptions): Promise<DiffResult> {
  const faults = usageFaults(options);
  const host = attempt(faults, () => openHost(options));
  if (host === undefined || hasErrors(faults)) return { ...verdict(faults, "aborted"), changes: [], notes: [] };

  const notes: string[] = [];
  const before = await loadSide(host, options.old, faults, {
    ...options,
    newPaths: [options.new],
    onAbsent: (note) => notes.push(note),
  });
  const after = await loadSide(host, options.new, faults, options);
  if (hasErrors(faults)) return { ...verdict(applySeverityPolicy(faults, {}), "aborted"), changes: [], notes: [] };

  const crdsOf = (side: readonly LoadedCrd[]): Crd[] => side.map(({ crd }) => crd);
  const compared = await compareApis(crdsOf(before), crdsOf(after), options);
  const found = compared.map((change) => (isAllowedInTypes(change, after) ? { ...change, accepted: true } : change));
  const baselined = await attemptAsync(faults, () => withBaseline(host, found, options));
  if (!baselined) return { ...verdict(applySeverityPolicy(faults, {}), "aborted"), changes: [], notes: [] };
  const idle = reportIdleEntries(
    host,
    options,
    idleEntries(options.accept ?? [], crdsOf([...before, ...after]), found),
  );
  notes.push(...idle.notes, ...baselined.notes);

  const located = baselined.changes.map((change) => ({ change, places: placesOf(change, before, after) }));
  const diagnostics = located.flatMap(({ change, places }, index) => diagnosticsOf(change, places, index));
  const changes = located.map(({ change, places }) => apiChange(change, places));
  return {
    ...verdict(
      applySeverityPolicy([...unknownRelease(options), ...idle.diagnostics, ...diagnostics], options),
      "failed",
    ),
    changes,
    notes,
  };
}
