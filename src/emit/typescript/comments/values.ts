// Writes the values of tags, so that the marker readers give them back exactly.
import { plainScalar } from "../../../compiler/markers/written-value.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../../core/json.js";

/** A tag as it is written in a comment, without its `@`. It may run over several lines. */
export type Tag = string;

/** A list or map that is longer than this gets a line for each member. */
const WIDTH = 96;

// These characters end a line for some reader, cannot be saved as UTF-8, or change the direction in which text is shown.
const UNSAFE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/gu;

export function isSafe(text: string): boolean {
  return text.search(UNSAFE) === -1;
}

/** The result is valid in JSON, YAML and TypeScript alike. */
export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(UNSAFE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** In a comment `*\/` is the escape for the comment's end, so text that contains it literally needs double quotes. */
function needsNoEscape(text: string): boolean {
  return isSafe(text) && !text.includes("*\\/");
}

/** Double-quotes the text, and continues the string on a new source line after each line break in it. */
function quotedLines(text: string): string {
  const lines = text.split(/(?<=\n)/).map((line) => doubleQuoted(line).slice(1, -1));
  const continued = lines.map((line, index) => {
    // At the start of a source line, a code fence would turn the tags below it into code.
    if (index === 0 || /^\s*(?:```|~~~)/.test(line)) return line;
    return `\\\n  ${line.replace(/^ /, "\\ ")}`;
  });
  return `"${continued.join("")}"`;
}

export function quoted(text: string): string {
  const suitsSingleQuotes = /["\\]/.test(text) && !text.includes("'") && needsNoEscape(text);
  return suitsSingleQuotes ? `'${text}'` : quotedLines(text);
}

function word(text: string): string {
  return /^\.?[\w/][\w./-]*$/.test(text) && plainScalar(text) === text && !/^undefined\.?$/.test(text)
    ? text
    : quoted(text);
}

/** Writes the value of a tag that takes the rest of its line, such as `@pattern`. */
export function restOfLine(text: string): string {
  // Slashes or backticks around the text would get a warning, and a tag or a link in it would be taken for one.
  const isAmbiguous = /^\/.+\/[a-z]*$|^`|[\s{]@/.test(text);
  return /^[^\s"'{]/.test(text) && !isAmbiguous && text === text.trim() && needsNoEscape(text) ? text : quoted(text);
}

function bracketed(open: "[" | "{", members: readonly string[]): string {
  const [close, space] = open === "[" ? ["]", ""] : ["}", " "];
  if (members.length === 0) return open + close;
  const oneLine = open + space + members.join(", ") + space + close;
  if (oneLine.length <= WIDTH && !oneLine.includes("\n")) return oneLine;
  return [open, members.map((member) => member.replace(/^/gm, "  ")).join(",\n"), close].join("\n");
}

/** Keeps the order of the map's keys. */
function flowMap(map: JsonObject): string {
  const members = Object.entries(map).flatMap(([key, member]) => {
    const name = word(key) === key ? key : doubleQuoted(key);
    return member === undefined ? [] : [`${name}: ${flow(member)}`];
  });
  return bracketed("{", members);
}

export function flow(value: JsonValue): string {
  if (typeof value === "string") return word(value);
  if (isJsonList(value)) return bracketed("[", value.map(flow));
  if (isJsonObject(value)) return flowMap(value);
  // Written out in digits, a float this large would be read as the integer that they spell.
  const isHugeFloat = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return isHugeFloat ? value.toExponential() : String(value);
}

/** Writes the value of a tag that takes a list. Scalars that fit on one line get no brackets. */
export function commaList(values: readonly JsonValue[]): string {
  const list = flow(values);
  const needsBrackets = list.includes("\n") || values.some((value) => typeof value === "object");
  return needsBrackets ? list : list.slice(1, -1);
}
