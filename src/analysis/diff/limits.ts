/** The work spent on showing that one change refuses nothing that was valid. Past a limit, the change is breaking. */
export const DIFF_LIMITS = {
  /** For an `anyOf`, a `oneOf` or a `not`. */
  proofSteps: 200_000,
  /** For a pair of patterns: instructions of their automata that are visited. */
  patternSteps: 2_000_000,
  /** For a pair of CEL rules: levels of `&&`, `||`, `?:` and parentheses. */
  ruleDepth: 10,
} as const;
