// One side of a comparison: CRD files or sources, on disk or in git.
import { resolve, sep } from "node:path";
import { loadDistinctCrds, type LoadedCrd } from "../inputs/load-crds.js";
import { shownPath } from "../../host/files.js";
import { attemptAsync, Refusal, type Diagnostic } from "../../core/diagnostic.js";
import type { Location } from "../../core/location.js";
import type { DiffOptions } from "./diff.js";
import { withSnapshot } from "../../host/git/snapshot.js";

const GIT_PREFIX = "git:";

async function loadFromGit(
  cwd: string,
  side: string,
  diagnostics: Diagnostic[],
  options: DiffOptions,
): Promise<LoadedCrd[]> {
  const [, revision, written] = /^git:([^:\n]+):(.*)$/.exec(side) ?? [];
  if (revision === undefined || written === undefined) {
    const fix = "Write git:REF:PATH, such as git:main:api.";
    throw new Refusal("usage", { message: `${side} does not name both a revision and a path.`, fix });
  }
  const path = shownPath(cwd, resolve(cwd, written));
  return withSnapshot(cwd, { revision, path }, async (mirror) => {
    const renamed = <Place extends Partial<Location>>(place: Place): Place => {
      if (place.file === undefined) return place;
      const absolute = resolve(mirror(cwd), place.file);
      const isInRevision = absolute.startsWith(mirror(sep) + sep);
      return { ...place, file: isInRevision ? `${GIT_PREFIX}${revision}:${place.file}` : shownPath(cwd, absolute) };
    };
    const found: Diagnostic[] = [];
    const loaded = await loadDistinctCrds(mirror(cwd), [path], found, options);
    diagnostics.push(
      ...found.map((each) => ({
        ...renamed({ file: path, ...each }),
        ...(each.related && { related: each.related.map(renamed) }),
      })),
    );
    return loaded.map(({ crd, locate }) => ({ crd, locate: (at) => renamed(locate(at)) }));
  });
}

export async function loadSide(
  cwd: string,
  side: string,
  diagnostics: Diagnostic[],
  options: DiffOptions,
): Promise<LoadedCrd[]> {
  if (!side.startsWith(GIT_PREFIX)) return loadDistinctCrds(cwd, [side], diagnostics, options);
  return (await attemptAsync(diagnostics, () => loadFromGit(cwd, side, diagnostics, options))) ?? [];
}
