/** Limits on the work of proving that a change refuses nothing that was valid. Past one, the change is breaking. */
export const DIFF_LIMITS = {
  /** For an `anyOf`, a `oneOf` or a `not`. */
  proofSteps: 200_000,
  /** For a pair of patterns: instructions of their automata that are visited. */
  patternSteps: 2_000_000,
  /** For a CEL rule: nodes that are evaluated, in all cases together. */
  ruleSteps: 200_000,
  /** For a CEL rule: the questions about the object that one case may assume an answer to. */
  ruleQuestions: 200,
  /** For one term of a sum in a CEL rule: the questions that finding its interval may ask. */
  termQuestions: 8,
  /** For a list in a CEL rule: the items at which each loop is tried besides its own. */
  witnesses: 4,
} as const;
