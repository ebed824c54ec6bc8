/** The bounds on waiting, repeating and quoting. */
export const RUNTIME_LIMITS = {
  /** For one try of one request, unless `connect` is told otherwise. */
  timeoutSeconds: 30,
  /** The longest time-out that can be asked for. */
  longestTimeoutSeconds: 86_400,
  /** Tries of a request that meets 429, 5xx or a dropped connection; and of a kind's lookup. */
  tries: 5,
  /** The pause after the first try. It doubles each time. */
  firstPauseMilliseconds: 100,
  /** The longest pause, whatever Retry-After asks for. */
  longestPauseMilliseconds: 10_000,
  /** Dry runs of an object that others keep changing meanwhile. */
  previews: 5,
  /** How long credentials are used before their source is asked again. */
  credentialMilliseconds: 60_000,
  /** What is quoted of a message from the server, which may hold a whole schema. */
  messageCharacters: 1000,
} as const;
