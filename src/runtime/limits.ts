/** The limits on time-outs, retries and the length of messages. */
export const RUNTIME_LIMITS = {
  /** The default time-out of each try of a request. */
  timeoutSeconds: 30,
  /** The longest time-out that can be asked for. */
  longestTimeoutSeconds: 86_400,
  /** How often a request is tried after 429, 5xx or a dropped connection, and how often a kind is looked up. */
  tries: 5,
  /** The pause after the first try. It doubles each time. */
  firstPauseMilliseconds: 100,
  /** The longest pause, whatever Retry-After asks for. */
  longestPauseMilliseconds: 10_000,
  /** How often a dry run is repeated while other clients keep changing the object. */
  dryRuns: 5,
  /** How long credentials are used before their source is asked again. */
  credentialMilliseconds: 60_000,
  /** How much of the server's message is quoted, since it may hold a whole schema. */
  messageCharacters: 1000,
  /** The `maxLength` of a condition's message, in code points. */
  conditionCharacters: 32_768,
  /** The default for the bytes in one AdmissionReview, which holds an object twice. */
  admissionBytes: 16 * 1024 * 1024,
} as const;
