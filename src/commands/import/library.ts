import type { ImportOptions, ImportResult } from "./import-crds.js";

export type { ImportedFile, ImportOptions, ImportResult } from "./import-crds.js";

/** Turns CRDs into types from which `generate` gives them back, and checks that it does before it writes any. */
export async function importCrds(options: ImportOptions): Promise<ImportResult> {
  return (await import("./import-crds.js")).importCrds(options);
}
