/** Finds the lines of a text without making a string of each, which a file of many short lines has no room for. */
export class LineIndex {
  private readonly starts: Int32Array;

  /** `lineBreak` has the flag `g`. */
  constructor(
    private readonly text: string,
    lineBreak = /\n/g,
  ) {
    let count = 1;
    while (lineBreak.test(text)) count++;
    this.starts = new Int32Array(count);
    for (let line = 1; lineBreak.test(text); line++) this.starts[line] = lineBreak.lastIndex;
  }

  /** Both count from 1. */
  positionAt(offset: number): { line: number; column: number } {
    let [low, high] = [0, this.starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: offset - (this.starts[low] ?? 0) + 1 };
  }

  /** The lines from index `from` up to `to`, as the `slice` of an array of them would give. */
  slice(from: number, to: number): string[] {
    return Array.from(this.starts.subarray(from, to), (start, index) =>
      this.text.slice(start, (this.starts[from + index + 1] ?? Infinity) - 1),
    );
  }
}
