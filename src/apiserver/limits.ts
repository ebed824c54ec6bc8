// Upstream: apiserver/pkg/apis/cel/config.go PerCallLimit, RuntimeCELCostBudget, MaxRequestSizeBytes
// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go StaticEstimatedCostLimit, MaxSelectableFields

/** The API server's limits, at their default settings. check.md and rules.md in docs/reference state them. */
export const SERVER_LIMITS = {
  /** Bytes in the body of one request. A rule's cost estimate uses it in place of each missing bound. */
  requestBytes: 3 * 1024 * 1024,
  /** Bytes in one write to etcd. */
  storedBytes: 1536 * 1024,
  /** Bytes in all of an object's annotations, one of which holds the whole object after a client-side apply. */
  annotationBytes: 256 * 1024,
  /** Selectable fields in one version. */
  selectableFields: 8,
  /** Bytes in a deprecation warning. */
  warningBytes: 256,

  /** Estimated cost of one rule, times the number of values that it may run on. */
  estimatedRuleCost: 10_000_000,
  /** Estimated cost of all the rules of one version. */
  estimatedSchemaCost: 100_000_000,
  /** Cost of one run of one expression. */
  runCost: 1_000_000,
  /** Cost of all the runs for one resource. */
  requestCost: 10_000_000,
  /** Bytes in the result of a messageExpression. */
  messageBytes: 5 * 1024,
  expressionCharacters: 100_000,
  expressionDepth: 250,
} as const;
