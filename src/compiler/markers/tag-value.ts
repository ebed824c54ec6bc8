// Finds where a tag's value ends, and reads it.
import { withoutLinks } from "./description.js";
import { flowEnd, parseCommaList, parseFlow, startsFlow, unclosed } from "./flow-value.js";
import { tagMeaning } from "./tag-names.js";
import type { TagExtent } from "./value-syntax.js";
import type { WrittenValue } from "./written-value.js";

export const TAG_WORD = /@([a-zA-Z](?:[\w.:-]*\w)?)/;
export const TAG_AFTER_SPACE = new RegExp(`(?<=^|\\s)${TAG_WORD.source}(?=\\s|$)`, "g");
const CEL_CONTINUATION = /^\n[ \t]*(?:&&|\|\||[?:)]|\.\w)/;
const RULE_MAP = /^\{\s*(?:[a-zA-Z]+|["'](?:rule|message\w*|reason|fieldPath|optionalOldSelf)["'])\s*:/;

/** Returns the index of the next tag in a one-line block, or the line's length if there is none. */
export function nextTagIndex(line: string): number {
  for (const { 1: word = "", index } of line.matchAll(TAG_AFTER_SPACE)) {
    if (tagMeaning(word).is !== "unknown") return index;
  }
  return line.length;
}

/** Like `nextTagIndex`, but after prose, where the words in "shown to @public users" are not tags. */
export function firstTagIndex(line: string): number {
  for (const { 1: word = "", index } of line.matchAll(TAG_AFTER_SPACE)) {
    const { is } = tagMeaning(word);
    const followsSentence = /(?:^|[.!?)])\s*$/.test(line.slice(0, index));
    if (is === "marker" || (is !== "unknown" && followsSentence) || (is === "mistake" && word.length > 5)) return index;
  }
  return line.length;
}

export interface TagValue {
  readonly written: WrittenValue | undefined;
  /** How much of the text it took. */
  readonly length: number;
}

export function opensFlow(text: string, extent: TagExtent): boolean {
  if (extent === "value") return startsFlow(text);
  if (extent === "list") return text.startsWith("[");
  return /^["']/.test(text) || (extent === "expression" && RULE_MAP.test(text));
}

/** Reads the value at the start of `text`, which runs to the end of the block. */
export function readTagValue(text: string, extent: TagExtent, oneLineBlock: boolean): TagValue {
  const restOfLine = (from: number): number =>
    from + (oneLineBlock ? nextTagIndex(text.slice(from)) : text.slice(from).search(/\n|$/));
  const flow = opensFlow(text, extent);
  const end = flow ? flowEnd(text) : undefined;
  const quoted = /^["']/.test(text);
  if (end !== undefined && text.slice(end, restOfLine(end)).trim() === "") {
    const written = parseFlow(text.slice(0, end));
    return { written: quoted || extent !== "value" ? written : { ...written, text: text.slice(0, end) }, length: end };
  }

  let length = restOfLine(0);
  if (extent === "line" || extent === "expression") length = text.search(/\n|$/);
  // After a comma, a list goes on in the next line.
  if (extent === "list" && !oneLineBlock) length = text.search(/(?<!,[ \t]*)\n|\n\s*(?:\n|[@+][a-zA-Z]|$)|$/);
  if (extent === "prose" && !oneLineBlock) length = text.search(/\n\s*(?:\n|[@+][a-zA-Z]|$)|$/);
  const raw = text.slice(0, length).trim();
  if (raw === "") return { written: undefined, length };
  if (extent === "expression" && CEL_CONTINUATION.test(text.slice(length))) {
    return { written: { form: "malformed", problem: "a rule ends with its line; quote one that goes on" }, length };
  }
  if (flow && (extent === "value" || !quoted)) {
    const malformed =
      end === undefined ? unclosed(text) : ({ form: "malformed", problem: "more text follows it" } as const);
    return { written: quoted || extent !== "value" ? malformed : { ...malformed, text: raw }, length };
  }
  if (extent === "list") return { written: parseCommaList(raw), length };
  return { written: { form: "plain", text: extent === "prose" ? withoutLinks(raw) : raw }, length };
}
