/** The API server's limits on rules. */
export const SERVER_LIMITS = {
  /** Estimated cost of one rule, times the number of values that it may run on. */
  estimatedRuleCost: 10_000_000,
  /** Estimated cost of all the rules of one version. */
  estimatedSchemaCost: 100_000_000,
  /** Cost of one run of one expression. */
  runCost: 1_000_000,
  /** Cost of all the runs for one resource. */
  requestCost: 10_000_000,
  /** The size of a request, which stands in for every missing bound. */
  requestBytes: 3 * 1024 * 1024,
  /** What a messageExpression may give. */
  messageBytes: 5 * 1024,
  expressionCharacters: 100_000,
  expressionDepth: 250,
} as const;

/** Past one of these, a rule gets a warning in place of a verdict. */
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
