/** Limits on the work of proving that a change refuses nothing that was valid. Past one, the change is breaking. */
export const DIFF_LIMITS = {
  /** For an `anyOf`, a `oneOf` or a `not`. */
  proofSteps: 200_000,
  /** For a pair of patterns: instructions of their automata that are visited. */
  patternSteps: 2_000_000,
  /** For a pair of CEL rules: levels of `&&`, `||`, `!` and `?:`. */
  ruleDepth: 10,
} as const;
