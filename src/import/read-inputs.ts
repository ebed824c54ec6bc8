// The CRDs to import: each once, and fit to be imported.
import { crdsAmong, type LoadedCrd } from "../inputs/load-crds.js";
import { readManifests } from "../manifests/read-manifests.js";
import { collectInto, type Diagnostic, type Report } from "../model/diagnostic.js";
import { showDocumentPath, type DocumentPath } from "../model/document-path.js";
import { sameJson } from "../model/json.js";
import { showLocation } from "../model/location.js";
import { isDns1035Label, isGroupName, isKindName } from "../model/names.js";
import { groupBy } from "../model/order.js";
import { hasErrors } from "../model/verdict.js";
import { authored, withoutClusterState } from "./authored.js";

/** These names become folders, files and identifiers, so no option may let a bad one past. */
function hasSafeNames({ crd: { spec }, locate }: LoadedCrd, report: Report): boolean {
  const names: [what: string, name: string, isValid: (name: string) => boolean, path: DocumentPath][] = [
    ["group", spec.group, isGroupName, ["spec", "group"]],
    ["kind", spec.names.kind, isKindName, ["spec", "names", "kind"]],
    ...spec.versions.map(({ name }, index): (typeof names)[number] => {
      return ["version", name, isDns1035Label, ["spec", "versions", index, "name"]];
    }),
  ];
  // The Kelvin sign is a letter of ASCII once it is in lower case.
  const bad = names.filter(([, name, isValid]) => !isValid(name) || /[^ -~]/.test(name));
  for (const [what, name, , path] of bad) {
    const message = `${JSON.stringify(name)} cannot be a ${what}.`;
    report("malformed-crd", { message, at: locate(path), path: showDocumentPath(path) });
  }
  return bad.length === 0;
}

/** The same CRD may be given twice, as in a release's bundle and a file of its own. */
function withoutRepeats(crds: readonly LoadedCrd[], report: Report): LoadedCrd[] {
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
  cwd: string,
  paths: readonly string[],
  diagnostics: Diagnostic[],
): Promise<LoadedCrd[]> {
  const report = collectInto(diagnostics);
  const found = crdsAmong(await readManifests(cwd, paths, diagnostics), diagnostics);
  if (found.length === 0 && !hasErrors(diagnostics)) {
    report("no-crds", { message: `There is no CRD in ${paths.join(", ") || "an empty list of paths"}.` });
  }
  const fit = found
    .map(({ crd, locate }) => ({ crd: withoutClusterState(crd), locate }))
    .filter((each) => hasSafeNames(each, report));
  return withoutRepeats(fit.map(toAuthored), report);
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
