// In `importCrds({ paths, out })` the CRDs are `paths` and the types go to `out`. In crdgen.yaml, and so in
// `importCrds({ ...config })`, it is the other way round. This tells the two apart.
import { resolve } from "node:path";
import type { Host } from "../../core/host.js";
import { loadConfig } from "../../host/config/config.js";
import { DEFAULT_SOURCE_FOLDER } from "../generate/options.js";

interface FolderOptions {
  readonly files?: readonly string[];
  readonly into?: string;
  readonly paths?: readonly string[];
  readonly out?: string;
  readonly configFile?: string;
}

function firstSourceFolder(host: Host, sources: readonly string[] = []): string {
  const [folder = DEFAULT_SOURCE_FOLDER] = sources.filter((path) => host.kindOf(resolve(host.cwd, path)) !== "file");
  return folder;
}

/** The folder that the types go into. */
export async function targetFolder(
  host: Host,
  { files, into, paths, out, configFile }: FolderOptions,
): Promise<string> {
  if (into !== undefined) return into;
  if (files) return firstSourceFolder(host, paths);
  // Here `paths` names the CRDs, so only the file still knows where the sources are.
  const { config } = await loadConfig(host.cwd, configFile);
  return out === undefined || out === config.out ? firstSourceFolder(host, config.paths) : out;
}
