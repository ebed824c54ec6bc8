import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Diagnostic } from "../../core/diagnostic.js";

export const CONFIG_FILE = "crdgen.yaml";

/** A deliberate change to an API. A part that is left out matches every change. */
export interface AcceptedChange {
  readonly code: string;
  /** The field, as `diff` shows it: `spec.ports[*].name`. */
  readonly path?: string;
  readonly kind?: string;
  readonly version?: string;
  /** For those who read the file. */
  readonly reason?: string;
}

/** The settings of `crdgen.yaml`, which the library's functions take as options. */
export interface Config {
  readonly paths?: readonly string[];
  readonly out?: string;
  readonly maxDescriptionLength?: number;
  readonly headerFile?: string;
  readonly allow?: readonly string[];
  readonly strict?: boolean;
  readonly runs?: number;
  readonly accept?: readonly AcceptedChange[];
}

export interface LoadedConfig {
  /** Empty if there is no file, or if it has an error. */
  readonly config: Config;
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads `crdgen.yaml` in the folder, if it is there. */
export async function loadConfig(cwd = "."): Promise<LoadedConfig> {
  if (!existsSync(resolve(cwd, CONFIG_FILE))) return { config: {}, diagnostics: [] };
  return (await import("./read-config.js")).readConfig(resolve(cwd));
}
