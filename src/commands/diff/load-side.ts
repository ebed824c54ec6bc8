// One side of a comparison: CRD files or sources, on disk or in git.
import { existsSync } from "node:fs";
import { resolve, sep } from "node:path";
import { attemptAsync, type Diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import type { Location } from "../../core/location.js";
import { CONFIG_FILE, loadConfig } from "../../host/config/config.js";
import { readText } from "../../host/files.js";
import { withSnapshot } from "../../host/git/snapshot.js";
import { openHost } from "../../host/open-host.js";
import type { SourceOptions } from "../generate/options.js";
import { loadDistinctCrds, type LoadedCrd } from "../inputs/load-crds.js";

const GIT_PREFIX = "git:";

/** A revision has its own setting, or a webhook that was added to crdgen.yaml or taken out of it would be no change. */
async function conversionIn(
  folder: string,
  diagnostics: Diagnostic[],
  options: SourceOptions,
): Promise<SourceOptions["conversion"]> {
  const file = resolve(folder, options.configFile ?? CONFIG_FILE);
  if (!existsSync(file)) return options.conversion;
  // A mistake in the revision's other settings is no reason to refuse the comparison.
  if (!readText(folder, file).includes("conversion")) return undefined;
  const loaded = await loadConfig(folder, options.configFile);
  diagnostics.push(...loaded.diagnostics);
  return loaded.config.conversion;
}

async function loadFromGit(
  cwd: string,
  side: string,
  diagnostics: Diagnostic[],
  options: SourceOptions,
): Promise<LoadedCrd[]> {
  const [, revision, written] = /^git:([^:\n]+):(.*)$/.exec(side) ?? [];
  if (revision === undefined || written === undefined) {
    const fix = "Write git:REF:PATH, such as git:main:api.";
    throw new DiagnosticError("usage", { message: `${side} does not name both a revision and a path.`, fix });
  }
  const path = shownPath(cwd, resolve(cwd, written));
  return withSnapshot(cwd, { revision, path }, async (mirror) => {
    const inRevision = <Place extends Partial<Location>>(place: Place): Place => {
      if (place.file === undefined) return place;
      const absolute = resolve(mirror(cwd), place.file);
      const isInRevision = absolute.startsWith(mirror(sep) + sep);
      return { ...place, file: isInRevision ? `${GIT_PREFIX}${revision}:${place.file}` : shownPath(cwd, absolute) };
    };
    const found: Diagnostic[] = [];
    const conversion = await conversionIn(mirror(cwd), found, options);
    // The overlay stands in front of the disk only, so a revision gets a host without it.
    const loaded = await loadDistinctCrds(openHost({ cwd: mirror(cwd) }), [path], found, { ...options, conversion });
    diagnostics.push(
      ...found.map((each) => ({
        ...inRevision({ file: path, ...each }),
        ...(each.related && { related: each.related.map(inRevision) }),
      })),
    );
    return loaded.map(({ crd, locate }) => ({ crd, locate: (at) => inRevision(locate(at)) }));
  });
}

export async function loadSide(
  host: Host,
  side: string,
  diagnostics: Diagnostic[],
  options: SourceOptions,
): Promise<LoadedCrd[]> {
  if (!side.startsWith(GIT_PREFIX)) return loadDistinctCrds(host, [side], diagnostics, options);
  return (await attemptAsync(diagnostics, () => loadFromGit(host.cwd, side, diagnostics, options))) ?? [];
}
