export const MIGRATE_LIMITS = {
  /** Objects that are being rewritten at one time. */
  concurrency: 8,
  /** After this many server errors or time-outs in a row, the webhook or the server is down, and the run stops. */
  outagesInARow: 16,
  /** How often a write is tried if it meets a newer revision. */
  tries: 5,
  /** How often an object is tried if a request for it times out. */
  triesAfterTimeout: 2,
  /** How long one request is repeated while the server answers 429. */
  throttledSeconds: 600,
  /** The time that other API servers get to take up a changed CRD. They give each other the same for a new one. */
  otherServersSeconds: 5,
} as const;
