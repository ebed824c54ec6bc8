import { setTimeout as sleep } from "node:timers/promises";

const PAUSE_MILLISECONDS = 50;

/** Polls the test, and returns whether it became true in time. */
export async function comesTrue(test: () => Promise<boolean>, seconds: number): Promise<boolean> {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(PAUSE_MILLISECONDS)) {
    if (await test()) return true;
  }
  return false;
}
