/** How `apply` polls until a CRD is established. */
export const APPLY_LIMITS = {
  /** The pause between two polls. */
  pollMilliseconds: 100,
  /** A name conflict is reported only after this many polls, since the condition may be older than our write. */
  nameConflictPolls: 20,
} as const;
