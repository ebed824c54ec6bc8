// The first run's output, version by version, for the checks that look for a fault that every run shares.
import type { Acceptance } from "../../compiler/acceptance/acceptance.js";
import type { CompiledCrd } from "../../compiler/compile.js";
import { isJsonList, isJsonObject, type JsonObject } from "../../core/json.js";
import { fileNameOf } from "../../emit/crd-file.js";
import { documentsIn } from "../../host/manifests/parse-manifests.js";
import { openHost } from "../../host/open-host.js";
import { Compiler } from "../../project/compiler.js";
import { DEFAULT_PATHS } from "../../project/options.js";
import type { Crd, CrdVersion, Schema } from "../../schema/crd.js";
import type { Job, OwnRunOutput, RunOutput } from "./generator.js";

export interface KindVersion {
  readonly file: string;
  readonly version: string;
  /** Group, version and kind. The plural is no part of it, because another version may be the one that states it. */
  readonly identity: string;
  readonly content: JsonObject;
  readonly schema?: Schema;
}

export interface FirstRun {
  /** What crdgen's own generator makes of the sources. It knows where each kind and marker is written. */
  readonly compiled: readonly CompiledCrd[];
  readonly acceptance: Acceptance;
  /** What the generator under test gave. */
  readonly versions: readonly KindVersion[];
}

export const identityOf = (group: string, version: string, kind: string): string => `${group}/${version}/${kind}`;

function isCrd(document: unknown): document is Crd {
  const spec = isJsonObject(document) && document.spec;
  return isJsonObject(spec) && isJsonObject(spec.names) && isJsonList(spec.versions);
}

export function versionsIn(file: string, { spec }: Crd): KindVersion[] {
  return spec.versions.map((version) => ({
    file,
    version: version.name,
    identity: identityOf(spec.group, version.name, spec.names.kind),
    // A custom generator may leave the schema out.
    schema: (version as Partial<CrdVersion>).schema?.openAPIV3Schema,
    // A version that is generated alone always becomes the storage version.
    content: { ...version, storage: undefined },
  }));
}

export const versionsPrinted = ({ files }: RunOutput): KindVersion[] =>
  files.flatMap(
    ({ name, text }) =>
      (documentsIn(text) as unknown[] | undefined)?.filter(isCrd).flatMap((crd) => versionsIn(name, crd)) ?? [],
  );

export async function readFirstRun(job: Job, output: RunOutput, isCustom: boolean): Promise<FirstRun> {
  if (isCustom) {
    const { paths = DEFAULT_PATHS } = job.options;
    const { crds, acceptance } = await new Compiler().check(openHost(job.options), { ...job.options, paths });
    return { compiled: crds, acceptance, versions: versionsPrinted(output) };
  }
  const { crds: compiled, acceptance } = output as OwnRunOutput;
  return { compiled, acceptance, versions: compiled.flatMap(({ crd }) => versionsIn(fileNameOf(crd), crd)) };
}
