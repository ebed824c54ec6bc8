import { reviewCrdFile } from "../../analysis/review-crd.js";
import { attempt, type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { locateFindings } from "../../core/finding.js";
import type { HostOptions } from "../../core/host.js";
import { isJsonObject } from "../../core/json.js";
import { releaseOf, type ReleaseOptions, unknownRelease } from "../../core/release.js";
import {
  applySeverityPolicy,
  hasErrors,
  type SeverityOptions,
  unknownCodes,
  type Verdict,
  verdict,
} from "../../core/verdict.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import { readManifestFile } from "../../host/manifests/read-manifests.js";
import { type ExcludeOptions, nothingFound, selectFiles } from "../../host/manifests/select-files.js";
import { openHost } from "../../host/open-host.js";
import { DEFAULT_OUT, type SourceOptions } from "../../project/options.js";
import { isMeantAsCrd } from "../../schema/decode/decode-crd.js";

export interface CheckOptions
  extends HostOptions, ExcludeOptions, SeverityOptions, ReleaseOptions, Pick<SourceOptions, "accept" | "conversion"> {
  /** YAML and JSON files, folders of them, and `-` for standard input. Other kinds are ignored. Default: `out`. */
  readonly files?: readonly string[];
  /** The folder that `generate` writes to, as `crdgen.yaml` names it. Default: `config/crd/bases`. */
  readonly out?: string;
}

export interface CheckedCrd {
  /** Its `metadata.name`, if it has one. */
  readonly name?: string;
  readonly file: string;
  readonly line: number;
  /** Whether it has no error, once `allow` and `strict` are applied. */
  readonly ok: boolean;
}

export interface CheckResult extends Verdict {
  /** In the order in which they were given. */
  readonly crds: readonly CheckedCrd[];
  /** The files that are excluded, generated or input to kustomize. */
  readonly passedOver: readonly string[];
}

function summarize({ value: { metadata }, locate }: Manifest, ok: boolean): CheckedCrd {
  const name = isJsonObject(metadata) ? metadata.name : undefined;
  const { file, line } = locate([]);
  return { ...(typeof name === "string" && { name }), file, line, ok };
}

/** A finding that is not about a field of the custom resource is given its path in the CRD. */
async function diagnose({ value, locate }: Manifest, options: CheckOptions): Promise<Diagnostic[]> {
  const findings = await reviewCrdFile(value, { ...options, release: releaseOf(options) });
  const withPaths = findings.map((finding) => ({ ...finding, path: finding.path ?? finding.at }));
  return locateFindings(withPaths, locate);
}

export async function check(options: CheckOptions): Promise<CheckResult> {
  const found = [...unknownCodes(options), ...unknownRelease(options)];
  const { out = DEFAULT_OUT, files = [out] } = options;
  if (files.length === 0) found.push(diagnostic("usage", { message: "There is nothing to check: files is empty." }));
  const host = attempt(found, () => openHost(options));
  if (host === undefined || hasErrors(found)) return { ...verdict(found, "aborted"), crds: [], passedOver: [] };

  const selection = selectFiles(host, files, options, found);
  const crds: CheckedCrd[] = [];
  const perCrd: Diagnostic[][] = [];
  for (const file of selection.files) {
    for (const manifest of await readManifestFile(host, file, found)) {
      if (!isMeantAsCrd(manifest.value)) continue;
      const own = await diagnose(manifest, options);
      crds.push(summarize(manifest, !hasErrors(applySeverityPolicy(own, options))));
      perCrd.push(own);
    }
  }
  if (crds.length === 0 && !hasErrors(found))
    found.push(diagnostic("no-crds", { message: nothingFound("CRD", files, selection) }));
  // The readable files are still checked, but the result is incomplete.
  const onErrors = hasErrors(found) ? "aborted" : "failed";
  return {
    ...verdict(applySeverityPolicy([...found, ...perCrd.flat()], options), onErrors),
    crds,
    passedOver: selection.passedOver,
  };
}
