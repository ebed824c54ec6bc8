// How many runs `verify` and `flake` accept, and what that many agreeing runs prove.
import { DiagnosticError } from "../../core/diagnostic.js";

const MAX_RUNS = 100_000;
const SIGNIFICANCE = 0.05;

export function checkRunCount(runs: number, least: number): void {
  if (!Number.isInteger(runs) || runs < least)
    throw new DiagnosticError("usage", { message: `runs must be a whole number from ${least} up, not ${runs}.` });
  if (runs > MAX_RUNS)
    throw new DiagnosticError("limit-exceeded", {
      message: `${runs} runs are more than the limit of ${MAX_RUNS}.`,
      fix: "Ask for fewer.",
    });
}

/** The lowest rate of flaky runs that this many runs detect with a probability of 95%. */
export function flakeRateRuledOut(runs: number): number {
  return 1 - SIGNIFICANCE ** (1 / runs);
}
