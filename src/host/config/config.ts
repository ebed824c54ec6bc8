import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Diagnostic } from "../../core/diagnostic.js";
import type { Config } from "./settings.js";

export type { Config } from "./settings.js";

export const CONFIG_FILE = "crdgen.yaml";

export interface LoadedConfig {
  /** Empty if there is no file, or if it has an error. */
  readonly config: Config;
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads `crdgen.yaml` in the folder, if it is there. */
export async function loadConfig(cwd = "."): Promise<LoadedConfig> {
  if (!existsSync(resolve(cwd, CONFIG_FILE))) return { config: {}, diagnostics: [] };
  const { readConfig } = await import("./read-config.js");
  const diagnostics: Diagnostic[] = [];
  return { config: readConfig(resolve(cwd), CONFIG_FILE, diagnostics), diagnostics };
}
