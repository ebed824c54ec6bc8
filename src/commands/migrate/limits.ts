export const MIGRATE_LIMITS = {
  /** Objects in one page of a list. The server sends a page to the conversion webhook as one request. */
  pageSize: 200,
  /** Objects that are being rewritten at one time. */
  concurrency: 8,
  /** After this many server errors or time-outs in a row, the webhook or the server is down, and the run stops. */
  outagesInARow: 16,
  /** How often a list starts again after its continue token expired, or a write after it met a newer revision. */
  tries: 5,
  /** Objects that a diagnostic names. The result has them all. */
  objectsShown: 20,
} as const;
