import { crdsAmong, type LoadedCrd } from "../inputs/load-crds.js";
import { readManifests } from "../manifests/read-manifests.js";
import { diagnostic, type Diagnostic } from "../model/diagnostic.js";
import { sameJson } from "../model/json.js";
import { isDnsSubdomain } from "../model/names.js";
import { groupBy, sortedBy } from "../model/order.js";
import { hasErrors } from "../model/verdict.js";

const NAME = ["metadata", "name"];

/** The CRDs to apply, each once, sorted by name. */
export async function readInputs(
  cwd: string,
  paths: readonly string[],
  diagnostics: Diagnostic[],
): Promise<LoadedCrd[]> {
  const loaded = crdsAmong(await readManifests(cwd, paths, diagnostics), diagnostics);
  if (loaded.length === 0 && !hasErrors(diagnostics))
    diagnostics.push(diagnostic("no-crds", { message: `There is no CRD in ${paths.join(", ") || "the paths"}.` }));

  const nameOf = ({ crd }: LoadedCrd): string => crd.metadata.name;
  return [...groupBy(sortedBy(loaded, nameOf), nameOf)].map(([name, [first, ...others]]) => {
    if (!isDnsSubdomain(name)) {
      const message = `"${name}" cannot be a CRD's name, which is its plural, a dot and its group.`;
      diagnostics.push(diagnostic("malformed-crd", { message, at: first.locate(NAME), path: "metadata.name" }));
    }
    for (const other of others.filter(({ crd }) => !sameJson(crd, first.crd))) {
      const related = [{ ...first.locate(NAME), message: "The other one is here." }];
      const message = `There are two different CRDs named ${name}.`;
      diagnostics.push(diagnostic("crd-given-twice", { message, at: other.locate(NAME), related }));
    }
    return first;
  });
}
