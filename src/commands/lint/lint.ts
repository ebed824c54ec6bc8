import type { AcceptedChange } from "../../analysis/diff/acceptance.js";
import { lintSettingFindings, type LintSettings } from "../../analysis/lint/settings.js";
import { enabledRules } from "../../analysis/lint/table.js";
import type { ConversionSetting } from "../../analysis/skew/external-conversion.js";
import { attempt, type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import type { HostOptions } from "../../core/host.js";
import { type ReleaseOptions, unknownRelease } from "../../core/release.js";
import {
  applySeverityPolicy,
  hasErrors,
  type SeverityOptions,
  unknownCodes,
  type Verdict,
  verdict,
} from "../../core/verdict.js";
import { DEFAULT_PATHS } from "../../host/config/defaults.js";
import { STANDARD_INPUT } from "../../host/manifests/read-manifests.js";
import type { ExcludeOptions } from "../../host/manifests/select-files.js";
import { openHost } from "../../host/open-host.js";
import { loadSide } from "../diff/load-side.js";
import { loadCrds } from "../inputs/load-crds.js";
import { diagnosticOf, earlierFindings, findingGroups } from "./findings.js";

export interface LintOptions extends HostOptions, ExcludeOptions, ReleaseOptions, SeverityOptions {
  /** Sources or CRD files: files, folders, and `-` for standard input. Default: `api`. */
  readonly paths?: readonly string[];
  /** An earlier state, whose findings are left out: a file, a folder, `git:REF:PATH` or `-`. */
  readonly since?: string;
  /** The rules to switch on and off. */
  readonly lint?: LintSettings;
  /** As for `generate`, on sources. */
  readonly maxDescriptionLength?: number;
  /** As for `generate`, on sources. */
  readonly conversion?: ConversionSetting;
  /** Intended findings, each by its code, kind, version and path. */
  readonly accept?: readonly AcceptedChange[];
  /** The settings file to look for in a git revision. Default: `crdgen.yaml`. */
  readonly configFile?: string;
}

export interface LintResult extends Verdict {
  /** The `metadata.name` of each CRD that was read. */
  readonly crds: readonly string[];
  /** How many findings were left out because `since` has them too. */
  readonly oldFindings: number;
  /** What was not there to read in `since`, such as a path that the revision lacks. */
  readonly notes: readonly string[];
}

function checkOptions(options: LintOptions): Diagnostic[] {
  const found = [...unknownCodes(options), ...unknownRelease(options)];
  for (const { message, fix } of lintSettingFindings(options.lint)) found.push(diagnostic("usage", { message, fix }));
  if (options.since === STANDARD_INPUT && options.paths?.includes(STANDARD_INPUT))
    found.push(diagnostic("usage", { message: "Only one state can be standard input.", fix: "Save one to a file." }));
  return found;
}

function aborted(faults: readonly Diagnostic[]): LintResult {
  return { ...verdict(applySeverityPolicy(faults, {}), "aborted"), crds: [], oldFindings: 0, notes: [] };
}

export async function lint(options: LintOptions): Promise<LintResult> {
  const { paths = DEFAULT_PATHS, since, allow = [] } = options;
  const faults = checkOptions(options);
  const host = attempt(faults, () => openHost(options));
  if (host === undefined || hasErrors(faults)) return aborted(faults);

  // Each CRD is linted separately, so two with one name are no conflict.
  const crds = await loadCrds(host, paths, faults, options);
  if (crds.length === 0 && !hasErrors(faults))
    faults.push(diagnostic("no-crds", { message: `There is no CRD in ${paths.join(", ") || "the paths"}.` }));

  const notes: string[] = [];
  const earlierFaults: Diagnostic[] = [];
  const onAbsent = (note: string): void => void notes.push(note);
  const earlier =
    since === undefined ? [] : await loadSide(host, since, earlierFaults, { ...options, onAbsent, newPaths: paths });
  // Warnings about the earlier state are left out, since they are about text that can no longer be edited.
  if (hasErrors(earlierFaults)) return aborted([...faults, ...earlierFaults]);

  const codes = enabledRules(options.lint).filter((code) => !allow.includes(code));
  const known = earlierFindings(host.cwd, earlier, codes, crds.some(({ resolved }) => resolved) ? "types" : "files");
  const groups = findingGroups(host.cwd, crds, codes, options.accept);
  // A line that already broke a rule is not a new finding when another field or version starts to use it.
  const fresh = groups.filter((group) => !group.some(({ identity }) => known.has(identity)));
  const isLeftToOthers = (code: string): boolean => !codes.some((each) => each === code);
  const unused = crds.find(({ acceptance }) => acceptance)?.acceptance?.unused(isLeftToOthers) ?? [];
  const diagnostics = applySeverityPolicy([...faults, ...fresh.map(diagnosticOf), ...unused], options);
  return {
    // The readable files are still linted, but the result is incomplete.
    ...verdict(diagnostics, hasErrors(faults) ? "aborted" : "failed"),
    crds: crds.map(({ crd }) => crd.metadata.name),
    oldFindings: groups.length - fresh.length,
    notes,
  };
}
