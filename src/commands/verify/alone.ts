// Compares each version generated alone with the same version generated with the others. This finds a marker that
// leaks between versions in the same way on every run, which repeating a run cannot show.
import type { CompiledCrd } from "../../compiler/compile.js";
import { documentsOfVersion } from "../../compiler/resolve.js";
import { compareText, groupBy } from "../../core/order.js";
import { openHost } from "../../host/open-host.js";
import { compareVersionEntries, type FieldMismatch } from "./differences.js";
import { type FirstRun, type KindVersion, versionsIn, versionsPrinted } from "./first-run.js";
import { type Generator, type Job, requestFor } from "./generator.js";

export interface SiblingEffect {
  /** The file's name. */
  readonly name: string;
  /** `before` is from the version alone, and `after` from all versions together. */
  readonly differences: readonly [FieldMismatch, ...FieldMismatch[]];
}

export interface AloneComparison {
  /** The versions that could be generated alone. */
  readonly versions: readonly string[];
  readonly effects: readonly SiblingEffect[];
}

/** For each version's name, the files that declare its kinds. */
function sourcesByVersion(crds: readonly CompiledCrd[]): [version: string, paths: string[]][] {
  const versions = groupBy(
    crds.flatMap(({ resolved }) => resolved.versions),
    ({ name }) => name.value,
  );
  return [...versions]
    .sort(([a], [b]) => compareText(a, b))
    .map(([version, declared]) => [version, [...new Set(declared.map(({ at }) => at.file))]]);
}

function effectsOn(alone: readonly KindVersion[], together: readonly KindVersion[]): SiblingEffect[] {
  return alone.flatMap(({ identity, content }) => {
    const beside = together.find((each) => each.identity === identity);
    const [first, ...others] = beside ? compareVersionEntries(content, beside.content) : [];
    return beside && first ? [{ name: beside.file, differences: [first, ...others] as const }] : [];
  });
}

/** `together` is this seed's output for all versions. `custom` is the caller's generator, if there is one. */
export async function compareAlone(
  job: Job,
  seed: number,
  together: FirstRun,
  custom: Generator | undefined,
): Promise<AloneComparison> {
  const sources = sourcesByVersion(together.compiled);
  const versions: string[] = [];
  const effects: SiblingEffect[] = [];
  if (sources.length < 2) return { versions, effects };

  const allow = [...(job.options.allow ?? []), "no-served-version"];
  for (const [version, paths] of sources) {
    const request = { ...requestFor(job, seed), paths, allow, strict: false, outputs: undefined, guard: false };
    const alone = custom
      ? versionsPrinted(await custom(request))
      : (await documentsOfVersion(openHost(request), version, request)).flatMap((crd) => versionsIn("", crd));
    const own = alone.filter((each) => each.version === version);
    // A custom generator is given only paths, so it cannot separate versions that share a file.
    if (own.length > 0 && own.length === alone.length) versions.push(version);
    effects.push(...effectsOn(own, together.versions));
  }
  return { versions, effects };
}
