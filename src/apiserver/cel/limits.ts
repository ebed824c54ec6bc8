// Upstream: none

/** Past one of these limits, crdgen warns that it could not check the rule. */
export const OWN_LIMITS = {
  /** Parts of one expression, with its macros written out. */
  expressionNodes: 200_000,
  /** Characters and elements that functions read for one resource. The server's cost leaves much of this out. */
  work: 300_000_000,
  /** Characters in a string that a rule builds. */
  builtString: 16 * 1024 * 1024,
  /** Characters that one findAll() may have to go through. */
  searchedCharacters: 50_000_000,
  /** The power of ten in a quantity. */
  quantityExponent: 1000,
} as const;
