// Compares each version generated alone with the same version beside its siblings. Repeating a run cannot show a
// fault that gives the same wrong answer every time; this can.
import { isJsonList, isJsonObject, type JsonObject } from "../../core/json.js";
import { compareText, groupBy } from "../../core/order.js";
import { documentsIn } from "../../host/manifests/parse-manifests.js";
import { openHost } from "../../host/open-host.js";
import type { Crd } from "../../schema/crd.js";
import { compile, type CompiledFile } from "../generate/compile.js";
import { documentsOfVersion } from "../generate/resolve.js";
import { type Difference, differencesInVersion } from "./differences.js";
import { type Generator, type Job, requestFor, type RunOutput } from "./generator.js";

export interface SiblingEffect {
  /** The file's name. */
  readonly name: string;
  /** From the version alone to the version beside its siblings. */
  readonly differences: readonly [Difference, ...Difference[]];
}

export interface AloneComparison {
  /** Those that could be generated with no other version. */
  readonly versions: readonly string[];
  readonly effects: readonly SiblingEffect[];
}

interface KindVersion {
  readonly file: string;
  readonly version: string;
  /** The plural may be stated by another version, so this is made of group, kind and version. */
  readonly identity: string;
  readonly content: JsonObject;
}

function isCrd(document: unknown): document is Crd {
  const spec = isJsonObject(document) && document.spec;
  return isJsonObject(spec) && isJsonObject(spec.names) && isJsonList(spec.versions);
}

function versionsIn(file: string, { spec }: Crd): KindVersion[] {
  return spec.versions.map((version) => ({
    file,
    version: version.name,
    identity: `${spec.group}/${version.name}/${spec.names.kind}`,
    // A version alone is always the one that is stored.
    content: { ...version, storage: undefined },
  }));
}

const versionsPrinted = ({ files }: RunOutput): KindVersion[] =>
  files.flatMap(
    ({ name, text }) =>
      (documentsIn(text) as unknown[] | undefined)?.filter(isCrd).flatMap((crd) => versionsIn(name, crd)) ?? [],
  );

/** For each version's name, the files that declare its kinds. */
function sourcesByVersion(files: readonly CompiledFile[]): [version: string, paths: string[]][] {
  const versions = groupBy(
    files.flatMap(({ resolved }) => resolved.versions),
    ({ name }) => name.value,
  );
  return [...versions]
    .sort(([a], [b]) => compareText(a, b))
    .map(([version, declared]) => [version, [...new Set(declared.map(({ at }) => at.file))]]);
}

function effectsOn(alone: readonly KindVersion[], together: readonly KindVersion[]): SiblingEffect[] {
  return alone.flatMap(({ identity, version, content }) => {
    const beside = together.find((each) => each.identity === identity);
    const [first, ...others] = beside ? differencesInVersion(content, beside.content, version) : [];
    return beside && first ? [{ name: beside.file, differences: [first, ...others] as const }] : [];
  });
}

/** `together` is what the seed gave for all versions. `standIn` is the generator, if it is not crdgen's own. */
export async function compareAlone(
  job: Job,
  seed: number,
  together: RunOutput,
  standIn: Generator | undefined,
): Promise<AloneComparison> {
  const compiled = standIn
    ? (await compile(openHost(job.options), { ...job.options, print: () => "" })).files
    : (together.files as readonly CompiledFile[]);
  const sources = sourcesByVersion(compiled);
  const versions: string[] = [];
  const effects: SiblingEffect[] = [];
  if (sources.length < 2) return { versions, effects };

  const beside = standIn ? versionsPrinted(together) : compiled.flatMap(({ name, crd }) => versionsIn(name, crd));
  const allow = [...(job.options.allow ?? []), "no-served-version"];
  for (const [version, paths] of sources) {
    const request = { ...requestFor(job, seed), paths, allow, strict: false };
    const alone = standIn
      ? versionsPrinted(await standIn(request))
      : documentsOfVersion(openHost(request), version, request).flatMap((crd) => versionsIn("", crd));
    const own = alone.filter((each) => each.version === version);
    // A stand-in gets only paths, and so cannot part versions that share a file.
    if (own.length > 0 && own.length === alone.length) versions.push(version);
    effects.push(...effectsOn(own, beside));
  }
  return { versions, effects };
}
