import { existsSync } from "node:fs";
import type { Diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import { basename, dirname, join, resolve } from "../../core/portable-path.js";
import type { Config } from "./settings.js";

export type { Config } from "./settings.js";

export const CONFIG_FILE = "crdgen.yaml";

export interface LoadedConfig {
  /** Empty if there is no file, or if it has an error. */
  readonly config: Config;
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Reads `crdgen.yaml` in the folder, if it is there. With `file`, it reads that instead. The paths in a file are relative
 * to that file, and those in the result to `cwd`.
 */
export async function loadConfig(cwd = ".", file?: string): Promise<LoadedConfig> {
  if (file === undefined && !existsSync(resolve(cwd, CONFIG_FILE))) return { config: {}, diagnostics: [] };
  const { readConfig } = await import("./read-config.js");
  const diagnostics: Diagnostic[] = [];
  const { followLinks } = await import("../disk-host.js");
  const folder = followLinks(resolve(cwd));
  const path = resolve(folder, file ?? CONFIG_FILE);
  // A `..` in the file starts from its real folder, as it does for a run in that folder.
  const shown = shownPath(folder, join(followLinks(dirname(path)), basename(path)));
  const config = await readConfig(folder, shown, diagnostics);
  if (file === undefined || diagnostics.length > 0) return { config, diagnostics };
  const { relativeToWorkingFolder } = await import("./setting-paths.js");
  return { config: { ...relativeToWorkingFolder(config, shown), configFile: shown }, diagnostics };
}
