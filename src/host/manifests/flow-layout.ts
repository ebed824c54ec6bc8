// A layout that kubectl reads and YAML 1.2 forbids: brackets and quotes whose continuation lines are not indented.
import { CST, Lexer } from "yaml";
import { LIMITS } from "../../core/limits.js";

interface Token {
  readonly type: string | null;
  readonly start: number;
  readonly end: number;
}

interface Piece {
  readonly start: number;
  readonly text: string;
}

export interface Indented {
  readonly text: string;
  /** The spaces put before a line, by the line's offset in the new text. */
  readonly added: ReadonlyMap<number, number>;
}

/** Limits the added indentation, so that one long run of spaces is not copied to every line. */
const MAX_INDENT = 200;
/** The lexer emits these markers, which take up no room in the text. */
const MARKS = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];
const OPENS = /^flow-(?:map|seq)-start$/;
const CLOSES = /^flow-(?:map|seq)-end$/;
const QUOTED = /^(?:single|double)-quoted-scalar$/;

function* tokensFrom(text: string, offset: number): Generator<Token> {
  let start = offset;
  let isScalar = false;
  for (const lexeme of new Lexer().lex(text.slice(offset))) {
    if (isScalar || !MARKS.includes(lexeme)) {
      yield { type: isScalar ? "scalar" : CST.tokenType(lexeme), start, end: start + lexeme.length };
      start += lexeme.length;
    }
    isScalar = !isScalar && lexeme === CST.SCALAR;
  }
}

/** Where the bracket or quote at `start` closes. Read as a document of its own, it needs no indentation. */
function closingOffset(text: string, start: number): number | undefined {
  let depth = 0;
  for (const { type, end } of tokensFrom(text, start)) {
    if (type === "doc-start" || type === "doc-end") break;
    depth += Number(OPENS.test(type ?? "")) - Number(CLOSES.test(type ?? ""));
    if (depth === 0) return end;
  }
  return undefined;
}

/** The first bracketed or quoted value from `offset` on that runs over several lines. */
function nextLongValue(text: string, offset: number): Piece | undefined {
  let passed = offset;
  for (const { type, start } of tokensFrom(text, offset)) {
    if (start < passed || !(OPENS.test(type ?? "") || QUOTED.test(type ?? ""))) continue;
    const end = closingOffset(text, start);
    if (end === undefined) return undefined;
    const value = text.slice(start, end);
    if (value.includes("\n")) return { start, text: value };
    passed = end;
  }
  return undefined;
}

/**
 * Indents the continuation lines of bracketed and quoted values past their key. Each line keeps its number. Returns
 * undefined if there is no such line, or more of them than one value may have.
 */
export function indentLongValues(text: string): Indented | undefined {
  const added = new Map<number, number>();
  let indented = "";
  let done = 0;
  for (let value = nextLongValue(text, 0); value; value = nextLongValue(text, done)) {
    const lead = /^[ -]*/.exec(text.slice(text.lastIndexOf("\n", value.start) + 1))?.[0] ?? "";
    const indent = " ".repeat(Math.min(lead.length + 1, MAX_INDENT));
    const [first = "", ...further] = value.text.split("\n", LIMITS.valueLines + 2);
    if (added.size + further.length > LIMITS.valueLines) return undefined;
    indented += text.slice(done, value.start) + first;
    for (const line of further) {
      added.set(indented.length + 1, indent.length);
      indented += `\n${indent}${line}`;
    }
    done = value.start + value.text.length;
  }
  return added.size === 0 ? undefined : { text: indented + text.slice(done), added };
}
