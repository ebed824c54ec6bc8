/** What Go's `time.ParseDuration` reads. The server's `format: duration` takes much that Go then cannot. */
export const DURATION_PATTERN = "^[-+]?(0|(([0-9]+(\\.[0-9]*)?|\\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$";
