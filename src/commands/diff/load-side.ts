// One side of a comparison: CRD files or sources, on disk or in git.
import { attemptAsync, type Diagnostic } from "../../core/diagnostic.js";
import type { Host } from "../../core/host.js";
import { resolve } from "../../core/portable-path.js";
import { CONFIG_FILE } from "../../host/config/config.js";
import { isGitPath, openRevision } from "../../host/git/revision.js";
import type { SourceOptions } from "../../project/options.js";
import { loadDistinctCrds, type LoadedCrd, type LoadOptions } from "../inputs/load-crds.js";

export interface SideOptions extends LoadOptions {
  /** What this side is compared with. If a revision lacks one of these very paths, it is an empty API. */
  readonly newPaths?: readonly string[];
  /** Called for each path that does not exist. */
  readonly onAbsent?: (note: string) => void;
}

/** A revision has its own setting, or a webhook that was added to crdgen.yaml or taken out of it would be no change. */
async function conversionIn(
  host: Host,
  diagnostics: Diagnostic[],
  { configFile = CONFIG_FILE, conversion }: SourceOptions,
): Promise<SourceOptions["conversion"]> {
  const file = resolve(host.cwd, configFile);
  if (host.kindOf(file) !== "file") return conversion;
  const text = host.readText(file);
  // A mistake in the revision's other settings is no reason to refuse the comparison.
  if (!text.includes("conversion")) return undefined;
  const { readConfig } = await import("../../host/config/read-config.js");
  return (await readConfig(host.cwd, configFile, diagnostics, () => text)).conversion;
}

async function loadFromGit(
  cwd: string,
  side: string,
  diagnostics: Diagnostic[],
  options: SideOptions,
): Promise<LoadedCrd[]> {
  // The overlay applies only to the disk, so a revision's host does not have it.
  const { host, path, exists, notes, label, labelDiagnostic } = openRevision(cwd, side, options.newPaths);
  for (const note of notes) options.onAbsent?.(note);
  if (!exists) return [];
  const found: Diagnostic[] = [];
  const conversion = await conversionIn(host, found, options);
  const loaded = await loadDistinctCrds(host, [path], found, { ...options, conversion });
  diagnostics.push(...found.map(labelDiagnostic));
  return loaded.map((each) => ({ ...each, locate: (at) => label(each.locate(at)) }));
}

export async function loadSide(
  host: Host,
  side: string,
  diagnostics: Diagnostic[],
  options: SideOptions,
): Promise<LoadedCrd[]> {
  if (!isGitPath(side)) return loadDistinctCrds(host, [side], diagnostics, options);
  return (await attemptAsync(diagnostics, () => loadFromGit(host.cwd, side, diagnostics, options))) ?? [];
}
