export const FLAKE_LIMITS = {
  /** Bytes in all the distinct files that the runs give, which are held in memory. */
  outputBytes: 512 * 1024 * 1024,
  /** Varying paths that get a diagnostic of their own, for each file. */
  pathsShown: 50,
  /** Values named in one message. */
  valuesShown: 5,
  /** Characters shown of one value. */
  valueWidth: 100,
} as const;
