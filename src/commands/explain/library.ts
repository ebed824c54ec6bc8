import type { ExplainOptions, ExplainResult } from "./explain.js";

export type { ExplainOptions, ExplainResult } from "./explain.js";
export type {
  ExplainedDataLoss,
  ExplainedDivergence,
  ExplainedFact,
  ExplainedKind,
  ExplainedRule,
  ExplainedValue,
  ExplainedVersion,
} from "./explanation.js";

/** Lists each resolved value of a kind or a field, the line that set it, and what it overrode. */
export async function explain(options: ExplainOptions): Promise<ExplainResult> {
  return (await import("./explain.js")).explain(options);
}
