import type { LintOptions, LintResult } from "./lint.js";

export type { LintSettings } from "../../analysis/lint/settings.js";
export type { LintOptions, LintResult } from "./lint.js";

/** Warns where types or CRDs depart from Kubernetes' API conventions. */
export async function lint(options: LintOptions = {}): Promise<LintResult> {
  return (await import("./lint.js")).lint(options);
}
