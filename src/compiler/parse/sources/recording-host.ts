// A host that records its answers, so that a later run can tell whether results based on them are still valid.
import type { Host } from "../../../core/host.js";

type Question = Exclude<keyof Host, "cwd">;

/** A read that failed. It equals no other answer, since its cause may have changed. */
const FAILED = Symbol("failed");

function isSameAnswer(a: unknown, b: unknown): boolean {
  return Array.isArray(a) && Array.isArray(b) ? a.toSorted().join("\0") === b.toSorted().join("\0") : a === b;
}

export class RecordingHost implements Host {
  readonly cwd: string;
  private readonly answers = new Map<string, { question: Question; path: string; answer: unknown }>();

  constructor(private base: Host) {
    this.cwd = base.cwd;
  }

  readonly kindOf = this.recording("kindOf");
  readonly realPath = this.recording("realPath");
  readonly readText = this.recording("readText");
  readonly readLeniently = this.recording("readLeniently");
  readonly namesIn = this.recording("namesIn");
  readonly filesUnder = this.recording("filesUnder");

  /** Switches to the host `next`, and returns whether it gives the same answer to every recorded question. */
  moveTo(next: Host): boolean {
    this.base = next;
    try {
      const answers = [...this.answers.values()];
      return (
        next.cwd === this.cwd &&
        answers.every(({ question, path, answer }) => isSameAnswer(next[question](path), answer))
      );
    } catch {
      return false;
    }
  }

  private recording<Name extends Question>(question: Name): Host[Name] {
    return ((path: string): unknown => {
      const entry = { question, path, answer: FAILED as unknown };
      this.answers.set(`${question} ${path}`, entry);
      return (entry.answer = this.base[question](path));
    }) as Host[Name];
  }
}
