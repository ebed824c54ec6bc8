// `paths` names CRD files in `check({ paths })`, but the sources in `check({ ...config })`. This tells the two apart.
import { basename } from "node:path";
import type { Diagnostic } from "../../core/diagnostic.js";
import { isSourceName } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { sameJson } from "../../core/json.js";
import { loadConfig } from "../../host/config/config.js";
import { readManifests } from "../../host/manifests/read-manifests.js";
import { isMeantAsCrd } from "../../schema/decode/decode-crd.js";
import { DEFAULT_OUT } from "../generate/options.js";

interface FileOptions {
  readonly files?: readonly string[];
  readonly paths?: readonly string[];
  readonly out?: string;
  readonly configFile?: string;
}

/** A file that does not parse may be meant as a CRD, so it counts as one, and its error is then reported. */
async function mayHoldCrds(host: Host, paths: readonly string[]): Promise<boolean> {
  const problems: Diagnostic[] = [];
  const candidates = paths.filter((path) => !isSourceName(basename(path)));
  const manifests = await readManifests(host, candidates, problems);
  return manifests.some(({ value }) => isMeantAsCrd(value)) || problems.some(({ code }) => code === "bad-yaml");
}

/** Any other `paths` without a CRD stay an error: checking `out` in their place would be a false pass. */
async function areTheSources(host: Host, paths: readonly string[], configFile?: string): Promise<boolean> {
  const { config } = await loadConfig(host.cwd, configFile);
  return sameJson(paths, config.paths) && !(await mayHoldCrds(host, paths));
}

export async function filesToCheck(
  host: Host,
  { files, paths, out = DEFAULT_OUT, configFile }: FileOptions,
): Promise<readonly string[]> {
  if (files) return files;
  return paths && !(await areTheSources(host, paths, configFile)) ? paths : [out];
}
