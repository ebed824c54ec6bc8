// Reads `@allow CODE [reason]`, in a comment of any sort.
import type { Located } from "../../core/location.js";
import { commentLines, locateText } from "./block-lines.js";
import type { Comment } from "./comments.js";
import { fencedLines } from "./description.js";

/** A colon, a comma or a full stop may end the code, before its reason. */
const ALLOW = /(?<=^|\s)@allow(?=\s|$)[ \t]*([^\s:,.]*)/g;

/** Each tag's code. A tag starts its line, except in a block of one line. */
export function readAllowTags({ text, at }: Comment): Located<string>[] {
  if (!text.includes("@allow")) return [];
  const lines = commentLines(text, at);
  const fenced = fencedLines(lines.map((line) => line.text));
  const isOneLineBlock = lines.length === 1 && text.startsWith("/*");
  return lines.flatMap((line, row) =>
    [...line.text.matchAll(ALLOW)]
      .filter(({ index }) => !fenced[row] && (isOneLineBlock || line.text.slice(0, index).trim() === ""))
      .map(({ 0: tag, 1: code = "", index }) => ({ value: code, at: locateText([line], index, index + tag.length) })),
  );
}
