// Writes the values of tags, so that the marker readers give them back exactly.
import { plainScalar } from "../../../compiler/markers/written-value.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../../core/json.js";

/** A tag as it stands in a comment, without its `@`. It may run over several lines. */
export type Tag = string;

/** A list or map that is longer than this gets a line for each member. */
const WIDTH = 96;

// What ends a line for some reader, cannot be saved as UTF-8, or makes source look other than it is.
const UNSAFE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/gu;

export function isSafe(text: string): boolean {
  return text.search(UNSAFE) === -1;
}

/** Valid in JSON, YAML and TypeScript alike. */
export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(UNSAFE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A comment reads `*\/` as the two characters that would end it, so only double quotes can hold that. */
function needsNoEscape(text: string): boolean {
  return isSafe(text) && !text.includes("*\\/");
}

/** One line of source for each line of the text. */
function quotedLines(text: string): string {
  const lines = text.split(/(?<=\n)/).map((line) => doubleQuoted(line).slice(1, -1));
  const continued = lines.map((line, index) => {
    // At the start of a line, a fence would make code of the tags below.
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
  return /^\.?[\w/][\w./-]*$/.test(text) && plainScalar(text) === text ? text : quoted(text);
}

/** For the tags that take the rest of their line as it is. */
export function restOfLine(text: string): string {
  return /^[^\s"'{]/.test(text) && text === text.trim() && needsNoEscape(text) ? text : quoted(text);
}

function bracketed(open: "[" | "{", members: readonly string[]): string {
  const [close, space] = open === "[" ? ["]", ""] : ["}", " "];
  if (members.length === 0) return open + close;
  const oneLine = open + space + members.join(", ") + space + close;
  if (oneLine.length <= WIDTH && !oneLine.includes("\n")) return oneLine;
  return [open, members.map((member) => member.replace(/^/gm, "  ")).join(",\n"), close].join("\n");
}

/** The map's keys in the order in which it has them. */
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

/** For the tags that take a list: without brackets where it fits a line. */
export function commaList(values: readonly JsonValue[]): string {
  const list = flow(values);
  const needsBrackets = list.includes("\n") || values.some((value) => typeof value === "object");
  return needsBrackets ? list : list.slice(1, -1);
}
