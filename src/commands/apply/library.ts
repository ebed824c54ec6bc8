import type { ApplyOptions, ApplyResult } from "./options.js";

export type { ConnectionOptions } from "./connection.js";
export type { AppliedCrd, AppliedGuardObject, ApplyOptions, ApplyResult } from "./options.js";

/** Installs CRD files in a cluster, writing only what would change. If any is refused it writes none. */
export async function apply(options: ApplyOptions = {}): Promise<ApplyResult> {
  return (await import("./apply.js")).apply(options);
}
