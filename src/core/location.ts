/** A place in a source. `file` is relative to the working folder; lines and columns count from 1. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** With `endColumn`, the position just past the last character. A place that is only a point has no end. */
  readonly endLine?: number;
  readonly endColumn?: number;
}

export interface Located<Value> {
  readonly value: Value;
  readonly at: Location;
}

export function showLocation({ file, line }: Location): string {
  return `${file}:${line}`;
}

export function sameLocation(a: Location, b: Location): boolean {
  return a.file === b.file && a.line === b.line && a.column === b.column;
}

/** Whether `place` starts within the text that `span` covers. */
export function contains(
  { file, line, column, endLine = line, endColumn = column }: Location,
  place: Location,
): boolean {
  const isAfterStart = (place.line - line || place.column - column) >= 0;
  return place.file === file && isAfterStart && (place.line - endLine || place.column - endColumn) < 0;
}
