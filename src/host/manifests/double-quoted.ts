// Text in double quotes as kubectl's YAML reader takes it. Unlike YAML 1.2 it has `\'`, and neither `\/` nor the
// surrogate pairs of JSON.
import { DiagnosticError } from "../../core/diagnostic.js";
import type { NodeId, NodeTable } from "./node-table.js";

const ESCAPES: Readonly<Record<string, string>> = {
  0: "\0",
  a: "\x07",
  b: "\b",
  t: "\t",
  "\t": "\t",
  n: "\n",
  v: "\v",
  f: "\f",
  r: "\r",
  e: "\x1b",
  " ": " ",
  '"': '"',
  "'": "'",
  "\\": "\\",
  N: "\x85",
  _: "\xa0",
  L: "\u2028",
  P: "\u2029",
};

/** An escaped line break, another escape, or a line break with the white space around it. */
const SPECIAL =
  /\\\r?\n[ \t\r\n]*|\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^]|$)|(?:(?<![ \t])|(?<=\\[ \t]))[ \t]*\r?\n[ \t\r\n]*/g;

function characterOf(escape: string): string | undefined {
  if (escape.length <= 2) return ESCAPES[escape.slice(1)];
  const code = Number.parseInt(escape.slice(2), 16);
  return (code >= 0xd800 && code <= 0xdfff) || code > 0x10ffff ? undefined : String.fromCodePoint(code);
}

function fixFor(escape: string): string {
  if (escape === "\\/") return "Write a plain /. kubectl takes \\/ only in a file that is all JSON.";
  if (escape.length > 2) return "Write the character itself, or \\U and the eight digits of its code point.";
  return "Double the backslash, or put the text in single quotes.";
}

export function doubleQuotedText(table: NodeTable, node: NodeId): string {
  const start = table.startOf(node) + 1;
  return table.text.slice(start, table.endOf(node) - 1).replace(SPECIAL, (written, index: number) => {
    const isEscape = written.startsWith("\\");
    if (written.includes("\n")) return written.replace(/[^\n]+/g, "").slice(1) || (isEscape ? "" : " ");
    const character = characterOf(written);
    if (character !== undefined) return character;
    throw new DiagnosticError("bad-yaml", {
      message: "kubectl does not know this escape in YAML.",
      at: table.placeAt(start + index, start + index + written.length),
      fix: fixFor(written),
    });
  });
}
