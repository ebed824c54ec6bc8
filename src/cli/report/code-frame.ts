import { codeFrameColumns } from "@babel/code-frame";
import type { Location } from "../../core/location.js";
import { printable } from "./printable.js";

/** Longer lines, as in minified JSON, are cut. */
const MAX_COLUMNS = 200;

/**
 * Shows the line of a location between its two neighbours, and underlines the range. A range of several lines, such
 * as a whole schema, is underlined to the end of its first.
 */
export function codeFrame(
  lines: { slice(from: number, to: number): string[] },
  { line, column, endLine = line, endColumn = column }: Location,
): string[] {
  if (column > MAX_COLUMNS) return [];
  const startLine = Math.max(line - 1, 1);
  // The library gets three lines, not the file, so that a thousand errors do not take a thousand passes over it.
  const excerpt = lines.slice(startLine - 1, line + 1).map((text) => text.slice(0, MAX_COLUMNS));
  const marked = excerpt[line - startLine] ?? "";
  // An escaped control character is wider than it was in the file.
  const position = (written: number): { line: number; column: number } => ({
    line,
    column: printable(marked.slice(0, written - 1)).length + 1,
  });
  const range = { start: position(column), end: position(endLine > line ? MAX_COLUMNS + 1 : endColumn) };
  const options = { startLine, linesAbove: 1, linesBelow: 1 };
  return codeFrameColumns(excerpt.map(printable).join("\n"), range, options).split("\n");
}
