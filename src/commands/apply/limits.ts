/** The pace of the wait for a CRD to be established. */
export const APPLY_LIMITS = {
  /** Between two looks at a CRD that is not yet established. */
  pollMilliseconds: 100,
  /** Looks at a clash of names before it is believed: the condition may be from before our write. */
  clashPolls: 20,
} as const;
