// Tag values in YAML's flow syntax.
import { isMap, isNode, isScalar, isSeq, parseDocument } from "yaml";
import { LIMITS } from "../../core/limits.js";
import { BadValue, type WrittenEntry, type WrittenValue } from "./written-value.js";

function quotedEnd(text: string, start: number): number | undefined {
  const quote = text[start];
  for (let index = start + 1; index < text.length; index++) {
    const escapes = quote === '"' ? text[index] === "\\" : text.startsWith("''", index);
    if (escapes) index++;
    else if (text[index] === quote) return index + 1;
  }
  return undefined;
}

export function startsFlow(text: string): boolean {
  return /^["'[{]/.test(text);
}

/**
 * Finds the end of the quoted or bracketed value at the start of `text`. Returns undefined if it is unclosed or too
 * deep.
 */
export function flowEnd(text: string): number | undefined {
  let depth = 0;
  // A quote opens a string only where a value can start: in `it's` it is a letter.
  let atValue = true;
  let afterQuoted = false;
  for (let index = 0; index < text.length; index++) {
    const char = text.charAt(index);
    if (/\s/.test(char)) continue;
    const quoted: boolean = atValue && (char === '"' || char === "'");
    if (quoted) {
      const end = quotedEnd(text, index);
      if (end === undefined) return undefined;
      index = end - 1;
    } else if ("[{".includes(char)) depth++;
    else if ("]}".includes(char)) depth--;
    if (depth === 0) return index + 1;
    if (depth > LIMITS.valueDepth) return undefined;
    atValue = "[{,".includes(char) || (char === ":" && (afterQuoted || /\s/.test(text.charAt(index + 1))));
    afterQuoted = quoted;
  }
  return undefined;
}

function toWritten(node: unknown): WrittenValue {
  if (node === null) return { form: "plain", text: "" };
  if (isNode(node) && node.tag === undefined) {
    if (isSeq(node) && !node.anchor) return { form: "list", items: node.items.map(toWritten) };
    if (isMap(node) && !node.anchor) return { form: "map", entries: node.items.map(toEntry) };
    if (isScalar(node) && !node.anchor) {
      return { form: node.type === "PLAIN" ? "plain" : "quoted", text: String(node.value) };
    }
  }
  throw new BadValue("text that starts with !, & or * needs quotes");
}

function toEntry({ key, value }: { key: unknown; value: unknown }): WrittenEntry {
  const name = toWritten(key);
  if (name.text === undefined) throw new BadValue("a key must be text");
  if (value === null) throw new BadValue(`"${name.text}" has no value; text with a comma needs quotes`);
  return [name.text, toWritten(value)];
}

/** Reads text that `flowEnd` has delimited. */
export function parseFlow(text: string): WrittenValue {
  const document = parseDocument(text, { schema: "failsafe", prettyErrors: false });
  const [error] = document.errors;
  if (error?.code === "BAD_DQ_ESCAPE") {
    return { form: "malformed", problem: `${error.message}; double the backslash, or use single quotes` };
  }
  if (error) return { form: "malformed", problem: `${error.message}; text with punctuation needs quotes` };
  try {
    return toWritten(document.contents);
  } catch (problem) {
    if (problem instanceof BadValue) return { form: "malformed", problem: problem.message };
    throw problem;
  }
}

export function unclosed(text: string): WrittenValue {
  const nesting = /^["']/.test(text) ? "" : `, or nests deeper than ${LIMITS.valueDepth}`;
  return { form: "malformed", problem: `its ${text.charAt(0)} is never closed${nesting}` };
}

/** Reads `a, "b, c", d`. An unquoted item is everything up to the next comma. */
export function parseCommaList(text: string): WrittenValue {
  if (text.startsWith("{")) return { form: "malformed", problem: "a tag's list is written a, b or [a, b]" };
  const items: WrittenValue[] = [];
  for (let rest = text.trim(); rest !== "";) {
    const quoted = /^["']/.test(rest);
    const end = quoted ? flowEnd(rest) : rest.search(/,|$/);
    if (end === undefined) return unclosed(rest);
    if (end === 0) return { form: "malformed", problem: 'an item is missing; write an empty one as ""' };
    items.push(quoted ? parseFlow(rest.slice(0, end)) : { form: "plain", text: rest.slice(0, end).trim() });
    const after = rest.slice(end).trimStart();
    if (after !== "" && !after.startsWith(",")) return { form: "malformed", problem: `a comma must precede ${after}` };
    rest = after.slice(1).trimStart();
  }
  return { form: "list", items };
}
