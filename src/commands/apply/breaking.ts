import { type AcceptedChange, fixFor, isAccepted } from "../../analysis/diff/acceptance.js";
import { type Change, describeChange, isProblem, severityOf } from "../../analysis/diff/change.js";
import { compareCrds } from "../../analysis/diff/compare-crds.js";
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import type { Crd } from "../../schema/crd.js";
import type { LoadedCrd } from "../inputs/load-crds.js";

/**
 * `apply` checks these changes itself. It has seen that the cluster stores nothing in a removed version, and it reports
 * one error for all the data that a CRD's versions lose.
 */
function isCheckedElsewhere({ code, level }: Change): boolean {
  return code === "version-loses-data" || (level === "risky" && code === "version-removed");
}

/** Reports what `diff` would, at the lines of the file: errors for breaking changes, and warnings for risky ones. */
export async function reportBreakingChanges(
  live: Crd,
  { crd, locate }: LoadedCrd,
  accept: readonly AcceptedChange[] | undefined,
  report: DiagnosticReporter,
): Promise<void> {
  for (const change of await compareCrds(live, crd)) {
    const { code, level, path, at } = change;
    if (!isProblem(code) || level === "info" || isCheckedElsewhere(change) || isAccepted(change, accept)) continue;
    const fix = fixFor(code, change) + (level === "breaking" ? " To apply it this once, add --allow-breaking." : "");
    report(code, { severity: severityOf(change), message: describeChange(change), at: locate(at), path, fix });
  }
}
