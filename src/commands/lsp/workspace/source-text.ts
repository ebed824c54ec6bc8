// The compiler sees a file without its byte order mark and with LF line endings, and also ends a line at U+2028 and
// U+2029. An editor does none of that. Both count columns in UTF-16.
import type { Position, Range } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Location } from "../../../core/location.js";

/** Offsets in the compiler's text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export class SourceText {
  /** The compiler's text. */
  readonly text: string;
  readonly lineBreak: string;
  private readonly markLength: number;
  private readonly document: TextDocument;
  private lineStarts?: readonly number[];

  constructor(readonly written: string) {
    this.markLength = Number(written.startsWith("\uFEFF"));
    this.lineBreak = written.includes("\r\n") ? "\r\n" : "\n";
    this.text = written.slice(this.markLength).replace(/\r\n?/g, "\n");
    this.document = TextDocument.create("", "", 0, this.text);
  }

  offsetAt({ line, character }: Position): number {
    return this.document.offsetAt({ line, character: line === 0 ? character - this.markLength : character });
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) };
  }

  /** A place that is only a point covers the word that starts there, and one without a line covers the first. */
  spanOf({ line, column = 1, endLine, endColumn }: Partial<Location>): Span {
    const start = this.offsetOf(line ?? 1, column);
    if (endLine !== undefined && endColumn !== undefined) return { start, end: this.offsetOf(endLine, endColumn) };
    return { start, end: start + this.text.slice(start).search(line === undefined ? /\n|$/ : /\s|$/) };
  }

  private offsetOf(line: number, column: number): number {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/[\n\u2028\u2029]/g), ({ index }) => index + 1)];
    return Math.min((this.lineStarts[line - 1] ?? Infinity) + column - 1, this.text.length);
  }

  private positionAt(offset: number): Position {
    const { line, character } = this.document.positionAt(offset);
    return { line, character: line === 0 ? character + this.markLength : character };
  }
}
