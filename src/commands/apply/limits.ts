/** How `apply` polls until a CRD is established, and how much it reports. */
export const APPLY_LIMITS = {
  /** The pause between two polls. */
  pollMilliseconds: 100,
  /** A name conflict is reported only after this many polls, since the condition may be older than our write. */
  nameConflictPolls: 20,
  /** How many of the server's warnings are shown for one CRD. A migration may get another for each object. */
  serverWarnings: 50,
} as const;

/** How the objects of a CRD are listed. */
export const LIST_LIMITS = {
  /** Objects in one page, until a page times out. The server converts them one after another. */
  pageSize: 200,
  /** How many pages may fail before one of the full size is given again. */
  failedPages: 16,
  /** How often a list starts, if its continue token expires and the server gives no other. */
  starts: 5,
  /** Objects that a diagnostic names. */
  objectsShown: 20,
} as const;
