/** The limits of conversion. docs/reference/conversion.md states them. */
export const CONVERSION_LIMITS = {
  /** The default for the bytes in one ConversionReview, which may hold every object of a kind. */
  reviewBytes: 64 * 1024 * 1024,
  /** The deepest nesting of objects and lists. */
  depth: 400,
  /** Trial restores in one search for the saved values that conflict with the rest of an object. */
  trials: 96,
  /** The work of all those trials together, which allows fewer of them for a larger object. */
  trialWork: 50_000,
  /**
   * The most fields that get a token (see tokens.ts). With more, an apply cannot remove fields that a manager's version
   * lacks.
   */
  tokens: 2000,
  /** Notes of one kind that are listed one by one. */
  notes: 100,
} as const;
