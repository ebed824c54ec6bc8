import type { CheckOptions, CheckResult } from "./check.js";

export type { CheckedCrd, CheckOptions, CheckResult } from "./check.js";

/** Says whether the API server would accept each CRD in these files, and warns of what it accepts but will hurt. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  return (await import("./check.js")).check(options);
}
