import type { Change, ChangeCode, ChangeLevel } from "../../analysis/diff/change.js";
import { describeChange, fixFor, isAccepted, isProblem, levelOf } from "../../analysis/diff/change.js";
import { compareCrds } from "../../analysis/diff/compare-crds.js";
import { type Pair, pairUp } from "../../analysis/diff/pair-up.js";
import { attempt, type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import type { HostOptions } from "../../core/host.js";
import type { Location } from "../../core/location.js";
import { sortedBy } from "../../core/order.js";
import {
  applySeverityPolicy,
  hasErrors,
  type SeverityOptions,
  unknownCodes,
  type Verdict,
  verdict,
} from "../../core/verdict.js";
import type { AcceptedChange } from "../../host/config/config.js";
import { STANDARD_INPUT } from "../../host/manifests/read-manifests.js";
import { openHost } from "../../host/open-host.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { loadSide } from "./load-side.js";

export interface DiffOptions extends HostOptions, SeverityOptions {
  /** CRD files or sources: a file, a folder, `git:REF:PATH`, or `-` for standard input. */
  readonly old: string;
  readonly new: string;
  /** Deliberate changes, which give no diagnostic. */
  readonly accept?: readonly AcceptedChange[];
  /** As for `generate`, on a side that is sources. */
  readonly maxDescriptionLength?: number;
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
  /** Set on a breaking or risky change that `accept` or `allow` covers. */
  readonly accepted: boolean;
  /** Where it shows on each side, or else what holds it. A CRD that is new or gone has only one. */
  readonly old?: Location;
  readonly new?: Location;
}

export interface DiffResult extends Verdict {
  /** By kind, version and field path. */
  readonly changes: readonly ApiChange[];
}

type Sides = Partial<Pair<LoadedCrd>>;

/** By name, and then by kind, so that a new plural is one change and not a CRD that came and another that went. */
function matchCrds(before: readonly LoadedCrd[], after: readonly LoadedCrd[]): Sides[] {
  const { added, removed, kept } = pairUp(before, after, ({ crd }) => crd.metadata.name);
  const kindOf = ({ crd: { spec } }: LoadedCrd): string => `${spec.names.kind}.${spec.group}`;
  const renamed = pairUp(removed, added, kindOf).kept;
  return [
    ...kept,
    ...renamed,
    ...removed.filter((each) => !renamed.some((pair) => pair.before === each)).map((each) => ({ before: each })),
    ...added.filter((each) => !renamed.some((pair) => pair.after === each)).map((each) => ({ after: each })),
  ];
}

function wholeCrd({ crd }: LoadedCrd, code: ChangeCode, happened: string): Change {
  const at = ["spec", "names", "kind"];
  const message = `The CRD ${crd.metadata.name} ${happened}.`;
  return { level: levelOf(code), code, kind: crd.spec.names.kind, message, before: at, after: at };
}

function changesBetween({ before, after }: Sides): Change[] {
  if (before) return after ? compareCrds(before.crd, after.crd) : [wholeCrd(before, "crd-removed", "was removed")];
  return after ? [wholeCrd(after, "crd-added", "is new")] : [];
}

function located(change: Change, { before, after }: Sides, { accept, allow = [] }: DiffOptions): ApiChange {
  const { level, code, kind, version, path, message } = change;
  return {
    level,
    code,
    group: (before ?? after)?.crd.spec.group ?? "",
    kind,
    ...(version !== undefined && { version }),
    ...(path !== undefined && { path }),
    message,
    accepted: level !== "info" && (allow.includes(code) || isAccepted(change, accept)),
    ...(before && { old: before.locate(change.before) }),
    ...(after && { new: after.locate(change.after) }),
  };
}

function diagnosticsOf(change: ApiChange): Diagnostic[] {
  const { level, code, accepted, path, old } = change;
  if (level === "info" || accepted || !isProblem(code)) return [];
  const related = old && change.new ? [{ ...old, message: "Before the change." }] : [];
  const fix = fixFor(code, change);
  return [diagnostic(code, { message: describeChange(change), at: change.new ?? old, path, fix, related })];
}

export async function diff(options: DiffOptions): Promise<DiffResult> {
  const faults = unknownCodes(options);
  if (options.old === STANDARD_INPUT && options.new === STANDARD_INPUT) {
    faults.push(diagnostic("usage", { message: "Only one side can be standard input.", fix: "Save one to a file." }));
  }
  const host = attempt(faults, () => openHost(options));
  if (host === undefined || hasErrors(faults)) return { ...verdict(faults, "aborted"), changes: [] };

  const before = await loadSide(host, options.old, faults, options);
  const after = await loadSide(host, options.new, faults, options);
  if (hasErrors(faults)) return { ...verdict(applySeverityPolicy(faults, {}), "aborted"), changes: [] };

  const found = matchCrds(before, after).flatMap((sides) =>
    changesBetween(sides).map((change) => located(change, sides, options)),
  );
  const changes = sortedBy(found, ({ kind, group }) => `${kind} ${group}`);
  return { ...verdict(applySeverityPolicy(changes.flatMap(diagnosticsOf), options), "failed"), changes };
}
