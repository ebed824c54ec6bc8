/** Limits on the work of proving that a change refuses nothing that was valid. Past one, the change is breaking. */
export const DIFF_LIMITS = {
  /** For an `anyOf`, a `oneOf` or a `not`. */
  proofSteps: 200_000,
  /** For a pair of patterns: instructions of their automata that are visited. */
  patternSteps: 2_000_000,
  /** For a CEL rule: nodes that are evaluated, in all cases together. */
  ruleSteps: 200_000,
  /** For a CEL rule: the most yes-or-no assumptions about the object in one case. */
  ruleQuestions: 200,
  /** For one term of a sum in a CEL rule: the most assumptions made to find its interval. */
  termQuestions: 8,
  /** For a list in a CEL rule: the most items from other loops at which a loop is also evaluated. */
  witnesses: 4,
} as const;
