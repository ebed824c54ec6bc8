// Reads the CRDs to import, checks and normalizes them, and drops duplicates.
import { checkCrd } from "../../apiserver/check/check-crd.js";
import { FILE_VOCABULARY } from "../../apiserver/check/vocabulary.js";
import { collectInto, type Diagnostic, type DiagnosticReporter } from "../../core/diagnostic.js";
import { isError, locateFindings } from "../../core/finding.js";
import type { Host } from "../../core/host.js";
import { sameJson } from "../../core/json.js";
import { showLocation } from "../../core/location.js";
import { groupBy } from "../../core/order.js";
import type { DocumentPath } from "../../core/path.js";
import type { Release } from "../../core/release.js";
import { hasErrors, isAllowable } from "../../core/verdict.js";
import { normalizeCrd, withKnownKeywords, withoutClusterState } from "../../emit/typescript/normalize.js";
import type { ExcludeOptions } from "../../host/manifests/select-files.js";
import { crdsInFiles, type LoadedCrd } from "../inputs/load-crds.js";

/**
 * The errors for which the server would reject the CRD. They also keep a path or code out of the group, version and
 * kind, which become folders, files and identifiers. Errors that can be allowed are left to the round trip.
 */
async function serverErrorsOf({ crd, locate }: LoadedCrd, release: Release): Promise<Diagnostic[]> {
  const findings = await checkCrd(withKnownKeywords(crd), FILE_VOCABULARY, release);
  const errors = findings.filter((finding) => isError(finding) && !isAllowable(finding.code));
  return locateFindings(errors, locate);
}

/** The same CRD may be given twice, as in a release's bundle and a file of its own. */
function withoutDuplicates(crds: readonly LoadedCrd[], report: DiagnosticReporter): LoadedCrd[] {
  const byKind = groupBy(crds, ({ crd: { spec } }) => `${spec.names.kind} of ${spec.group}`);
  return [...byKind].map(([kind, [first, ...duplicates]]) => {
    for (const { locate } of duplicates.filter(({ crd }) => !sameJson(crd, first.crd))) {
      const other = first.locate([]);
      const message = `The kind ${kind} is defined differently at ${showLocation(other)}.`;
      report("conflicting-crds", { message, at: locate([]), related: [{ ...other, message: "the other one" }] });
    }
    return first;
  });
}

export async function readInputs(
  host: Host,
  paths: readonly string[],
  diagnostics: Diagnostic[],
  release: Release,
  options: ExcludeOptions,
): Promise<LoadedCrd[]> {
  const report = collectInto(diagnostics);
  const found = await crdsInFiles(host, paths, diagnostics, options);
  if (found.length === 0 && !hasErrors(diagnostics)) {
    report("no-crds", { message: `There is no CRD in ${paths.join(", ") || "an empty list of paths"}.` });
  }
  const accepted: LoadedCrd[] = [];
  for (const { crd, locate } of found) {
    const input = { crd: withoutClusterState(crd), locate };
    const errors = await serverErrorsOf(input, release);
    diagnostics.push(...errors);
    if (errors.length === 0) accepted.push(normalizeInput(input));
  }
  return withoutDuplicates(accepted, report);
}

/** Normalizing sorts the versions, so `locate` maps a version's index back to its position in the file. */
function normalizeInput({ crd: written, locate }: LoadedCrd): LoadedCrd {
  const crd = normalizeCrd(written);
  const asWritten = (path: DocumentPath): DocumentPath => {
    const version = path[1] === "versions" ? crd.spec.versions[Number(path[2])] : undefined;
    const index = written.spec.versions.findIndex(({ name }) => name === version?.name);
    return index === -1 ? path : path.with(2, index);
  };
  return { crd, locate: (path) => locate(asWritten(path)) };
}
