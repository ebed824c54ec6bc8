// The CRDs to import: each once, and fit to be imported.
import { checkCrd } from "../../apiserver/check/check-crd.js";
import { FILE_TERMS } from "../../apiserver/check/terms.js";
import { collectInto, type Diagnostic, type DiagnosticReporter } from "../../core/diagnostic.js";
import { isError, locateFindings } from "../../core/finding.js";
import type { Host } from "../../core/host.js";
import { sameJson } from "../../core/json.js";
import { showLocation } from "../../core/location.js";
import { groupBy } from "../../core/order.js";
import type { DocumentPath } from "../../core/path.js";
import { hasErrors, isAllowable } from "../../core/verdict.js";
import { crdsInFiles, type LoadedCrd } from "../inputs/load-crds.js";
import { authored, withKnownKeywords, withoutClusterState } from "./authored.js";

/**
 * Why the server would refuse it. This is also what keeps a path or code out of the group, version and kind, which
 * become folders, files and identifiers. What `generate` can be allowed to pass is left to the round trip.
 */
async function refusalsOf({ crd, locate }: LoadedCrd): Promise<Diagnostic[]> {
  const findings = await checkCrd(withKnownKeywords(crd), FILE_TERMS);
  const refusals = findings.filter((finding) => isError(finding) && !isAllowable(finding.code));
  return locateFindings(refusals, locate);
}

/** The same CRD may be given twice, as in a release's bundle and a file of its own. */
function withoutRepeats(crds: readonly LoadedCrd[], report: DiagnosticReporter): LoadedCrd[] {
  const byKind = groupBy(crds, ({ crd: { spec } }) => `${spec.names.kind} of ${spec.group}`);
  return [...byKind].map(([kind, [first, ...repeats]]) => {
    for (const { locate } of repeats.filter(({ crd }) => !sameJson(crd, first.crd))) {
      const other = first.locate([]);
      const message = `The kind ${kind} is defined differently at ${showLocation(other)}.`;
      report("conflicting-crds", { message, at: locate([]), related: [{ ...other, message: "the other one" }] });
    }
    return first;
  });
}

/** In their authored form. */
export async function readInputs(
  host: Host,
  paths: readonly string[],
  diagnostics: Diagnostic[],
): Promise<LoadedCrd[]> {
  const report = collectInto(diagnostics);
  const found = await crdsInFiles(host, paths, diagnostics);
  if (found.length === 0 && !hasErrors(diagnostics)) {
    report("no-crds", { message: `There is no CRD in ${paths.join(", ") || "an empty list of paths"}.` });
  }
  const accepted: LoadedCrd[] = [];
  for (const { crd, locate } of found) {
    const input = { crd: withoutClusterState(crd), locate };
    const refusals = await refusalsOf(input);
    diagnostics.push(...refusals);
    if (refusals.length === 0) accepted.push(toAuthored(input));
  }
  return withoutRepeats(accepted, report);
}

/** The versions get sorted, so a path into them must be led back to the order of the file. */
function toAuthored({ crd: written, locate }: LoadedCrd): LoadedCrd {
  const crd = authored(written);
  const asWritten = (path: DocumentPath): DocumentPath => {
    const version = path[1] === "versions" ? crd.spec.versions[Number(path[2])] : undefined;
    const index = written.spec.versions.findIndex(({ name }) => name === version?.name);
    return index === -1 ? path : path.with(2, index);
  };
  return { crd, locate: (path) => locate(asWritten(path)) };
}
