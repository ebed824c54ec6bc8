// Descriptions and values as Markdown.
import { canonicalText, fromCanonicalText, type JsonValue, showJson } from "../../core/json.js";
import { markdownCode, markdownText } from "./escape.js";

/** As in Markdown, one that is not closed runs to the end. */
const CODE_FENCE = /^[ \t]*```[^`\n]*\n([^]*?)(?:\n[ \t]*```[ \t]*$|(?![^]))/m;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;

/** With its keys sorted, so that the order in which they were written does not show. */
export function valueCode(value: JsonValue): string {
  return markdownCode(showJson(fromCanonicalText(canonicalText(value))));
}

/** What stands between backticks is shown as code, and all else as the text that it is. */
function inline(line: string): string {
  return line
    .split(/(?<=^|[\s("'/])`([^`]+)`(?!`)/)
    .map((part, index) => (index % 2 === 1 ? markdownCode(part) : part.replace(/\S(?:.*\S)?/s, markdownText)))
    .join("");
}

/** Lines that were only wrapped are joined. An item of a list starts a line of its own. */
function paragraph(text: string): string {
  const lines: string[][] = [];
  for (const line of text.split("\n")) {
    if (lines.length === 0 || LIST_ITEM.test(line)) lines.push([]);
    lines.at(-1)?.push(line);
  }
  return lines
    .map((parts) =>
      inline(
        parts
          .join(" ")
          .replace(/[\s\p{Cc}]+/gu, " ")
          .trim(),
      ),
    )
    .join("<br>");
}

/** A fence cannot stand in a table cell, so each line is code of its own, after its indentation. */
function codeBlock(text: string): string {
  const codeLine = (line: string): string =>
    line.trim() === "" ? "" : "&nbsp;".repeat(line.search(/\S/)) + markdownCode(line.trim());
  return text.split("\n").map(codeLine).join("<br>");
}

function plainParagraphs(text: string): string[] {
  return text.split(/\n\s*\n/).map((part) => paragraph(part.trim()));
}

/** Each is on one line, so that it fits in a table cell too. */
export function paragraphs(description = ""): string[] {
  return description
    .replaceAll("\r\n", "\n")
    .split(CODE_FENCE)
    .flatMap((part, index) => (index % 2 === 1 ? codeBlock(part) : plainParagraphs(part)))
    .filter((text) => text !== "");
}
