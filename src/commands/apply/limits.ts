/** How `apply` polls until a CRD is established, and how much it reports. */
export const APPLY_LIMITS = {
  /** The pause between two polls. */
  pollMilliseconds: 100,
  /** A name conflict is reported only after this many polls, since the condition may be older than our write. */
  nameConflictPolls: 20,
  /** How many of the server's warnings are shown for one CRD. A migration may get another for each object. */
  serverWarnings: 50,
} as const;
