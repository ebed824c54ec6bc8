// A JavaScript regular expression as an RE2 pattern that matches the same strings.
import { type AST, RegExpParser } from "@eslint-community/regexpp";
import type { Call } from "./call.js";
import type { Schema } from "./schema.js";

/** Its message names what RE2 lacks. */
class NotInRe2 extends Error {
  override readonly name = "NotInRe2";
}

function lacks(what: string): never {
  throw new NotInRe2(what);
}

/** To RE2, `\s` is only ASCII's white space, and `.` excludes only a line feed. */
const SPACE = String.raw`\s\v\p{Z}\x{feff}`;
const NOT_SPACE = String.raw`\x00-\x08\x0e-\x1f!-\x9f\xa1-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`;
const OTHER_LINE_ENDS = String.raw`\r\x{2028}\x{2029}`;
const ON_ONE_LINE = String.raw`[^\n${OTHER_LINE_ENDS}]`;
const MOST_REPEATS = 1000;

export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function character({ raw, value }: AST.Character, isInClass: boolean): string {
  if (value >= 0xd800 && value <= 0xdfff) lacks("half of a character. With the flag u it is a whole one");
  if (/^\\[tnrfv!-/:-@[-^`{-~]$/.test(raw)) return raw === "\\/" ? "/" : raw;
  if (value < 0x20 || (value > 0x7e && raw.startsWith("\\"))) return String.raw`\x{${value.toString(16)}}`;
  const text = String.fromCodePoint(value);
  if (!isInClass) return escaped(text);
  return text.replace(raw === text ? /[[\\]/ : /[-^[\]\\]/, "\\$&");
}

function property({ key, value, negate }: AST.UnicodePropertyCharacterSet): string {
  const isCategory = /^(?:General_Category|gc)$/.test(key) && /^[A-Z][a-z]?$/.test(value ?? "");
  const isScript = /^(?:Script|sc)$/.test(key);
  return isCategory || isScript ? `${negate ? "\\P" : "\\p"}{${value}}` : lacks(`the property ${value ?? key}`);
}

function characterClass({ elements, negate }: AST.CharacterClass): string {
  const raws = elements.map(({ raw }) => raw);
  const isAll = raws.includes("\\s") && raws.includes("\\S");
  if (isAll || elements.length === 0) return isAll === negate ? String.raw`[^\s\S]` : String.raw`[\s\S]`;
  const texts = elements.map((each) => {
    if (each.type === "Character") return character(each, true);
    if (each.type === "CharacterClassRange") return `${character(each.min, true)}-${character(each.max, true)}`;
    if (each.type !== "CharacterSet") lacks(each.raw);
    if (each.kind === "property") return property(each);
    return each.kind === "space" ? (each.negate ? NOT_SPACE : SPACE) : each.raw;
  });
  // JavaScript reads a dash beside a set as itself, and RE2 as a range.
  const isInner = (index: number): boolean => index > 0 && index < texts.length - 1;
  return `[${negate ? "^" : ""}${texts.map((text, index) => (text === "-" && isInner(index) ? "\\-" : text)).join("")}]`;
}

/**
 * In RE2 only a line feed ends a line. At the edge of a pattern, JavaScript's other line ends can be matched
 * explicitly.
 */
function lineAnchor(node: AST.Assertion, flags: string): string {
  const { parent } = node;
  const edge =
    parent.type === "Alternative" && parent.parent.type === "Pattern"
      ? parent.elements.at(node.kind === "start" ? 0 : -1)
      : undefined;
  return edge === node && !flags.includes("y")
    ? `(?:${node.raw}|[${OTHER_LINE_ENDS}])`
    : lacks(`JavaScript's ${node.raw} within a pattern that has the flag m`);
}

function alternatives(all: readonly AST.Alternative[], flags: string): string {
  return all.map(({ elements }) => elements.map((each) => element(each, flags)).join("")).join("|");
}

function element(node: AST.Element, flags: string): string {
  switch (node.type) {
    case "Character":
      return character(node, false);
    case "CharacterClass":
      return characterClass(node);
    case "CharacterSet":
      if (node.kind === "any") return flags.includes("s") ? "." : ON_ONE_LINE;
      if (node.kind === "property") return property(node);
      return node.kind === "space" ? `[${node.negate ? "^" : ""}${SPACE}]` : node.raw;
    case "Group":
      return node.modifiers ? lacks("a group with flags") : `(?:${alternatives(node.alternatives, flags)})`;
    case "CapturingGroup":
      return `(${alternatives(node.alternatives, flags)})`;
    case "Quantifier":
      if (Math.max(node.min, node.max === Infinity ? 0 : node.max) > MOST_REPEATS)
        lacks(`more than ${MOST_REPEATS} repeats`);
      return element(node.element, flags) + node.raw.slice(node.element.raw.length);
    case "Assertion":
      if (node.kind === "lookahead" || node.kind === "lookbehind") lacks(`a ${node.kind}`);
      return node.kind !== "word" && flags.includes("m") ? lineAnchor(node, flags) : node.raw;
    default:
      return lacks(node.type === "Backreference" ? "a backreference" : node.raw);
  }
}

/**
 * Without the flag u, JavaScript reads a character beyond U+FFFF as two halves, which is equivalent unless a quantifier
 * follows.
 */
const HAS_PAIR = /[\u{10000}-\u{10ffff}](?![*+?{])/u;

function translate(source: string, flags: string): string {
  if (flags.includes("v")) lacks("the flag v");
  const unicode = flags.includes("u") || (HAS_PAIR.test(source) && !source.includes("["));
  const tree = new RegExpParser().parsePattern(source, 0, source.length, { unicode });
  const text = alternatives(tree.alternatives, flags);
  const kept = flags.replace(/[^ims]/g, "");
  return (kept && `(?${kept})`) + (flags.includes("y") ? String.raw`\A(?:${text})` : text);
}

export function withRegExp(schema: Schema, call: Call, source: string, flags = ""): Schema {
  try {
    // An empty pattern matches everything.
    return source === "" ? schema : call.mark(schema, ["pattern", translate(source, flags)]);
  } catch (error) {
    if (!(error instanceof NotInRe2 || error instanceof SyntaxError)) throw error;
    const problem =
      error instanceof NotInRe2
        ? `has a pattern that the server cannot run, since RE2 lacks ${error.message}`
        : `has a pattern that does not parse (${error.message})`;
    return call.unread(
      schema,
      problem,
      "Rewrite the pattern, or state it in a @rule or a @pattern on this declaration.",
      ["rule", "pattern"],
    );
  }
}
