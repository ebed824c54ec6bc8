// The changes that no pass has seen yet.
import { EventEmitter, once } from "node:events";
import { statSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";

/** Long enough for the several writes of one save. */
const SETTLE_MS = 5;
/** An editor may empty or move a file before it writes the new one. Only a file that stays so has really gone. */
const MID_SAVE_MS = 150;

function looksUnfinished(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size === 0;
  } catch {
    return true;
  }
}

export class PendingChanges {
  private readonly paths = new Set<string>();
  private readonly events = new EventEmitter();

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener("abort", () => this.events.emit("wake"));
  }

  get isEmpty(): boolean {
    return this.paths.size === 0;
  }

  add(path: string): void {
    this.paths.add(path);
    this.events.emit("wake");
  }

  /** Waits for a change and for its save to finish, or for the signal. Then none is pending. */
  async take(): Promise<void> {
    if (this.isEmpty && !this.signal.aborted) await once(this.events, "wake");
    let waited = 0;
    do await delay(SETTLE_MS);
    while ((waited += SETTLE_MS) < MID_SAVE_MS && [...this.paths].some(looksUnfinished));
    this.paths.clear();
  }
}
