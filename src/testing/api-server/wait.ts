import { setTimeout as sleep } from "node:timers/promises";

const PAUSE_MILLISECONDS = 50;

/** Gives whether the test came to hold in time. */
export async function comesTrue(test: () => Promise<boolean>, seconds: number): Promise<boolean> {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(PAUSE_MILLISECONDS)) {
    if (await test()) return true;
  }
  return false;
}
