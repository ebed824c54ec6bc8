// Splits a JSDoc block into lines of text, and finds where a part of that text is in the source.
import type { Location } from "../../core/location.js";

export interface BlockLine {
  /** The line without the comment's own syntax, and with escapes undone. */
  readonly text: string;
  /** The line as it is written in the source. */
  readonly raw: string;
  readonly at: Location;
}

const ESCAPED_END = "*\\/";

export function blockLines(comment: string, start: Location): BlockLine[] {
  const lines = comment
    .slice("/**".length)
    .replace(/(?:(?<=\s)\*+)?\*\/$/, "")
    .split("\n");
  const starless = lines.slice(1).filter((line) => /^\s*[^\s*]/.test(line));
  const indent = starless.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  return lines.map((line, index) => {
    const prefix =
      index === 0 ? line.search(/\S|$/) : (/^\s*\* ?/.exec(line)?.[0].length ?? Math.min(indent, line.length));
    const raw = index === lines.length - 1 ? line.slice(prefix).trimEnd() : line.slice(prefix);
    const column = prefix + (index === 0 ? start.column + "/**".length : 1);
    return { text: raw.replaceAll(ESCAPED_END, "*/"), raw, at: { file: start.file, line: start.line + index, column } };
  });
}

/** Each escape before `offset` is one character longer in the source than in the text. */
function columnOf({ raw, at }: BlockLine, offset: number): number {
  let inSource = offset;
  for (
    let found = raw.indexOf(ESCAPED_END);
    found !== -1 && found < inSource;
    found = raw.indexOf(ESCAPED_END, found + 1)
  )
    inSource++;
  return at.column + inSource;
}

/** Returns the place from `start` to `end`, which are offsets in the lines' texts joined by line breaks. */
export function locateText(lines: readonly [BlockLine, ...BlockLine[]], start: number, end: number): Location {
  const [first] = lines;
  let last = first;
  let offset = end;
  for (const next of lines.slice(1)) {
    if (offset <= last.text.length) break;
    offset -= last.text.length + 1;
    last = next;
  }
  const { file, line } = first.at;
  return { file, line, column: columnOf(first, start), endLine: last.at.line, endColumn: columnOf(last, offset) };
}

/** The lines of a comment of any sort. */
export function commentLines(text: string, at: Location): BlockLine[] {
  if (text.startsWith("/**") && text !== "/**/") return blockLines(text, at);
  if (text.startsWith("/*")) return blockLines(`/*${text.slice(1)}`, { ...at, column: at.column - 1 });
  const raw = text.replace(/^\/+/, "");
  return [{ text: raw, raw, at: { ...at, column: at.column + text.length - raw.length } }];
}
