import type { MigrateOptions, MigrateResult } from "./options.js";

export type { MigratedCrd, MigrateOptions, MigrateResult, UnmigratedObject } from "./options.js";

/** Rewrites each object of these CRDs in its storage version, so that older versions can be removed. */
export async function migrate(options: MigrateOptions): Promise<MigrateResult> {
  return (await import("./migrate.js")).migrate(options);
}
