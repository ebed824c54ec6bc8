import type { DiffOptions, DiffResult } from "./diff.js";

export type { AcceptedChange } from "../../analysis/diff/acceptance.js";
export type { ChangeCode, ChangeLevel, InformationCode, ProblemCode } from "../../analysis/diff/change.js";
export type { ApiChange, ChangeDiagnostic, DiffOptions, DiffResult } from "./diff.js";

/** Lists the changes between two states of an API. A breaking one is an error, and a risky one a warning. */
export async function diff(options: DiffOptions): Promise<DiffResult> {
  return (await import("./diff.js")).diff(options);
}
