// Collects the changes that no pass has read yet.
import { EventEmitter, once } from "node:events";
import { statSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";

/** This is long enough to cover the several writes of one save. */
const SETTLE_MS = 5;
/** An editor may empty or move a file while it saves. A file is taken as empty or removed only after this long. */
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
  private pass = new AbortController();

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener("abort", () => this.events.emit("wake"));
  }

  get isEmpty(): boolean {
    return this.paths.size === 0;
  }

  /** Aborts as soon as a change is pending. */
  get outdated(): AbortSignal {
    return this.pass.signal;
  }

  add(path: string): void {
    this.pass.abort();
    this.paths.add(path);
    this.events.emit("wake");
  }

  /** Waits until a change has been saved or the signal aborts, and then clears the pending changes. */
  async take(): Promise<void> {
    if (this.isEmpty && !this.signal.aborted) await once(this.events, "wake");
    let waited = 0;
    do await delay(SETTLE_MS);
    while ((waited += SETTLE_MS) < MID_SAVE_MS && [...this.paths].some(looksUnfinished));
    this.paths.clear();
    this.pass = new AbortController();
  }
}
