import { setTimeout as sleep } from "node:timers/promises";
import { RUNTIME_LIMITS } from "../limits.js";

/** Waits before the next try: longer after each, and at least as long as the server has asked. */
export function pauseAfter(tries: number, askedSeconds = 0): Promise<void> {
  const backoff = RUNTIME_LIMITS.firstPauseMilliseconds * 2 ** (tries - 1);
  return sleep(Math.min(Math.max(backoff, askedSeconds * 1000), RUNTIME_LIMITS.longestPauseMilliseconds));
}
