// What `verify` and `flake` share: how many runs there may be, and what they prove.
import { DiagnosticError } from "../../core/diagnostic.js";

const MOST_RUNS = 100_000;
const DOUBT = 0.05;

export function checkRunCount(runs: number, least: number): void {
  if (!Number.isInteger(runs) || runs < least)
    throw new DiagnosticError("usage", { message: `runs must be a whole number from ${least} up, not ${runs}.` });
  if (runs > MOST_RUNS)
    throw new DiagnosticError("limit-exceeded", {
      message: `${runs} runs are more than the limit of ${MOST_RUNS}.`,
      fix: "Ask for fewer.",
    });
}

/** A flake that strikes this share of runs, or more, shows in `runs` runs 95 times out of 100. */
export function flakeRateRuledOut(runs: number): number {
  return 1 - DOUBT ** (1 / runs);
}
