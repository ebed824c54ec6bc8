import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import type { Host } from "../../core/host.js";
import { isDnsSubdomain } from "../../core/names.js";
import { sortedBy } from "../../core/order.js";
import { crdsInFiles, distinctCrds, type LoadedCrd } from "../inputs/load-crds.js";

/** The CRDs to apply, each once, sorted by name. */
export async function readInputs(
  host: Host,
  paths: readonly string[],
  diagnostics: Diagnostic[],
): Promise<LoadedCrd[]> {
  const loaded = distinctCrds(await crdsInFiles(host, paths, diagnostics), paths, diagnostics);
  for (const { crd, locate } of loaded.filter(({ crd }) => !isDnsSubdomain(crd.metadata.name))) {
    const message = `"${crd.metadata.name}" cannot be a CRD's name, which is its plural, a dot and its group.`;
    const path = ["metadata", "name"];
    diagnostics.push(diagnostic("malformed-crd", { message, at: locate(path), path }));
  }
  return sortedBy(loaded, ({ crd }) => crd.metadata.name);
}
