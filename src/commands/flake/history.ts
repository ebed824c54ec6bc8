// Which files each run gave. Where the runs share a folder, a file that is there may be left from an earlier run.
import type { Content, Snapshot } from "./snapshot.js";

/** One run's files, by path. */
export type Output = ReadonlyMap<string, Content>;

interface Step {
  readonly before: Snapshot;
  readonly after: Snapshot;
}

const wrote = ({ before, after }: Step, name: string): boolean =>
  after.has(name) && after.get(name)?.changedAt !== before.get(name)?.changedAt;

export class History {
  private readonly steps: Step[] = [];
  /**
   * Files that the command wrote again with the bytes that they had. It does not spare those a write, so a run that
   * left one alone did not give it. The first run does not count, since `make` may rebuild once and then never.
   */
  private readonly alwaysWritten = new Set<string>();

  get runs(): number {
    return this.steps.length;
  }

  /** `before` is empty for a run with a folder of its own. */
  add(before: Snapshot, after: Snapshot): void {
    const step = { before, after };
    for (const [name, { content }] of this.runs > 0 ? after : []) {
      if (wrote(step, name) && before.get(name)?.content === content) this.alwaysWritten.add(name);
    }
    this.steps.push(step);
  }

  outputs(): Output[] {
    const [first] = this.steps;
    // A file that came late is one that is given at times, if the command writes whatever it gives.
    const showsByWriting = (name: string): boolean =>
      this.alwaysWritten.has(name) || (this.alwaysWritten.size > 0 && !first?.after.has(name));
    return this.steps.map((step) => {
      const given = [...step.after].filter(([name]) => wrote(step, name) || !showsByWriting(name));
      return new Map(given.map(([name, { content }]) => [name, content]));
    });
  }

  /** Files that may come and go, or may be spared a write: the folder cannot tell which. */
  writtenOnce(): string[] {
    const [first, ...later] = this.steps;
    if (!first || this.alwaysWritten.size === 0) return [];
    return [...first.after.keys()].filter(
      (name) => wrote(first, name) && later.every((step) => step.after.has(name) && !wrote(step, name)),
    );
  }

  /** How many runs wrote nothing at all. */
  idleRuns(): number {
    return this.steps.filter((step) => ![...step.after.keys()].some((name) => wrote(step, name))).length;
  }
}

/** The same for two outputs exactly when they have the same files with the same bytes. */
export function outputKey(output: Output): string {
  return JSON.stringify([...output].map(([name, { digest }]) => [name, digest]));
}
