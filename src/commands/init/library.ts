import type { InitOptions, InitResult } from "./init.js";

export type { InitOptions, InitResult } from "./init.js";

/** Writes a starter API with a sample resource, `crdgen.yaml` and Makefile targets. It overwrites nothing. */
export async function init(options: InitOptions = {}): Promise<InitResult> {
  return (await import("./init.js")).init(options);
}
