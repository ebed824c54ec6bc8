export const DIFF_LIMITS = {
  /** Steps spent on showing that one `anyOf`, `oneOf` or `not` refuses nothing that was valid. Past it, that is breaking. */
  proofSteps: 200_000,
} as const;
