// Renders descriptions and values as Markdown.
import { canonicalText, fromCanonicalText, type JsonValue, showJson } from "../../core/json.js";
import { markdownCode } from "./escape.js";
import { linkedText } from "./links.js";

/** As in Markdown, a fence that is not closed runs to the end of the text. */
const CODE_FENCE = /^[ \t]*```[^`\n]*\n([^]*?)(?:\n[ \t]*```[ \t]*$|(?![^]))/m;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;

/** Shows a value as code. Keys are sorted, so that their written order does not affect the page. */
export function valueCode(value: JsonValue): string {
  return markdownCode(showJson(fromCanonicalText(canonicalText(value))));
}

/** Text between backticks becomes code, a web address a link, and the rest is escaped. */
export function lineOfProse(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .split(/(?<=^|[\s("'/])`([^`]+)`(?!`)/)
    .map((part, index) => (index % 2 === 1 ? markdownCode(part) : linkedText(part)))
    .join("");
}

/** Lines that were only wrapped are joined. An item of a list starts a line of its own. */
function paragraph(text: string): string {
  const lines: string[][] = [];
  for (const line of text.split("\n")) {
    if (lines.length === 0 || LIST_ITEM.test(line)) lines.push([]);
    lines.at(-1)?.push(line);
  }
  return lines.map((parts) => lineOfProse(parts.join(" "))).join("<br>");
}

/** A table cell cannot hold a fence, so each line becomes an indented code span. */
function codeBlock(text: string): string {
  const codeLine = (line: string): string =>
    line.trim() === "" ? "" : "&nbsp;".repeat(line.search(/\S/)) + markdownCode(line.trim());
  return text.split("\n").map(codeLine).join("<br>");
}

function plainParagraphs(text: string): string[] {
  return text.split(/\n\s*\n/).map((part) => paragraph(part.trim()));
}

/** Splits a description into paragraphs. Each is one line of Markdown, so that it also fits in a table cell. */
export function paragraphs(description = ""): string[] {
  return description
    .replaceAll("\r\n", "\n")
    .split(CODE_FENCE)
    .flatMap((part, index) => (index % 2 === 1 ? codeBlock(part) : plainParagraphs(part)))
    .filter((text) => text !== "");
}

export function firstSentence(description: string): string {
  return description
    .trim()
    .split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e)\.)\s+(?=[A-Z])|\n\s*\n/, 1)
    .join("");
}
