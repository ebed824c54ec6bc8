// Works out which files each run produced. If the runs share a folder, a file in it may be left from an earlier run.
import type { Content, Snapshot } from "./snapshot.js";

/** One run's files, by path. */
export type Output = ReadonlyMap<string, Content>;

interface RunRecord {
  readonly before: Snapshot;
  readonly after: Snapshot;
}

const wrote = ({ before, after }: RunRecord, name: string): boolean =>
  after.has(name) && after.get(name)?.changedAt !== before.get(name)?.changedAt;

export class History {
  private readonly records: RunRecord[] = [];
  /**
   * Files that the command has rewritten with unchanged bytes. It evidently writes these whenever it produces them,
   * so a run that left one untouched did not produce it. The first run is ignored, since `make` may rebuild only once.
   */
  private readonly alwaysWritten = new Set<string>();

  get runs(): number {
    return this.records.length;
  }

  /** `before` is empty for a run with a folder of its own. */
  add(before: Snapshot, after: Snapshot): void {
    const record = { before, after };
    for (const [name, { content }] of this.runs > 0 ? after : []) {
      if (wrote(record, name) && before.get(name)?.content === content) this.alwaysWritten.add(name);
    }
    this.records.push(record);
  }

  outputs(): Output[] {
    const [first] = this.records;
    // If the command rewrites unchanged files, a file that first appears in a later run also counts only when written.
    const countsOnlyIfWritten = (name: string): boolean =>
      this.alwaysWritten.has(name) || (this.alwaysWritten.size > 0 && !first?.after.has(name));
    return this.records.map((record) => {
      const given = [...record.after].filter(([name]) => wrote(record, name) || !countsOnlyIfWritten(name));
      return new Map(given.map(([name, { content }]) => [name, content]));
    });
  }

  /** Files that only the first run wrote. Later runs either did not produce them or skipped an unchanged file. */
  writtenOnce(): string[] {
    const [first, ...later] = this.records;
    if (!first || this.alwaysWritten.size === 0) return [];
    return [...first.after.keys()].filter(
      (name) => wrote(first, name) && later.every((record) => record.after.has(name) && !wrote(record, name)),
    );
  }

  /** How many runs wrote nothing at all. */
  idleRuns(): number {
    return this.records.filter((record) => ![...record.after.keys()].some((name) => wrote(record, name))).length;
  }
}

/** Two outputs have the same key exactly when they have the same files with the same bytes. */
export function outputKey(output: Output): string {
  return JSON.stringify([...output].map(([name, { digest }]) => [name, digest]));
}
