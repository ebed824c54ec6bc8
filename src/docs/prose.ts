// Descriptions and values as Markdown.
import { canonicalText, fromCanonicalText, showJson, type JsonValue } from "../model/json.js";
import { markdownCode, markdownText } from "../model/markdown.js";

const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;

/** With its keys sorted, so that the order in which they were written does not show. */
export function valueCode(value: JsonValue): string {
  return markdownCode(showJson(fromCanonicalText(canonicalText(value))));
}

/** What stands between backticks is shown as code, and all else as the text that it is. */
function inline(line: string): string {
  return line
    .split(/(?<=^|\s)`([^`]+)`(?!`)/)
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

/** Each is on one line, so that it fits in a table cell too. */
export function paragraphs(description = ""): string[] {
  return description
    .split(/\n\s*\n/)
    .filter((text) => text.trim() !== "")
    .map((text) => paragraph(text.trim()));
}
