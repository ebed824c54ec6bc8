// Compares each version generated alone with the same version generated with the others. This finds a marker that
// leaks between versions in the same way on every run, which repeating a run cannot show.
import type { CompiledCrd } from "../../compiler/compile.js";
import { documentsOfVersion } from "../../compiler/resolve.js";
import { isJsonList, isJsonObject, type JsonObject } from "../../core/json.js";
import { compareText, groupBy } from "../../core/order.js";
import { fileNameOf } from "../../emit/crd-file.js";
import { documentsIn } from "../../host/manifests/parse-manifests.js";
import { openHost } from "../../host/open-host.js";
import type { Crd } from "../../schema/crd.js";
import { compile } from "../generate/compile.js";
import { compareVersionEntries, type FieldMismatch } from "./differences.js";
import { type Generator, type Job, type OwnRunOutput, requestFor, type RunOutput } from "./generator.js";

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

interface KindVersion {
  readonly file: string;
  readonly version: string;
  /** Group, version and kind. The plural is no part of it, because another version may be the one that states it. */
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
    // A version that is generated alone always becomes the storage version.
    content: { ...version, storage: undefined },
  }));
}

const versionsPrinted = ({ files }: RunOutput): KindVersion[] =>
  files.flatMap(
    ({ name, text }) =>
      (documentsIn(text) as unknown[] | undefined)?.filter(isCrd).flatMap((crd) => versionsIn(name, crd)) ?? [],
  );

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
  together: RunOutput,
  custom: Generator | undefined,
): Promise<AloneComparison> {
  const compiled = custom
    ? (await compile(openHost(job.options), { ...job.options, outputs: undefined, print: () => "" })).crds
    : (together as OwnRunOutput).crds;
  const sources = sourcesByVersion(compiled);
  const versions: string[] = [];
  const effects: SiblingEffect[] = [];
  if (sources.length < 2) return { versions, effects };

  const beside = custom ? versionsPrinted(together) : compiled.flatMap(({ crd }) => versionsIn(fileNameOf(crd), crd));
  const allow = [...(job.options.allow ?? []), "no-served-version"];
  for (const [version, paths] of sources) {
    const request = { ...requestFor(job, seed), paths, allow, strict: false, outputs: undefined };
    const alone = custom
      ? versionsPrinted(await custom(request))
      : documentsOfVersion(openHost(request), version, request).flatMap((crd) => versionsIn("", crd));
    const own = alone.filter((each) => each.version === version);
    // A custom generator is given only paths, so it cannot separate versions that share a file.
    if (own.length > 0 && own.length === alone.length) versions.push(version);
    effects.push(...effectsOn(own, beside));
  }
  return { versions, effects };
}
