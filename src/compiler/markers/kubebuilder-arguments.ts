// controller-gen's argument syntax: Go strings, bare words, `a;b` and `{a,b}` lists, `{key: value}` maps.
import { LIMITS } from "../../core/limits.js";
import { BadValue, type WrittenEntry, type WrittenValue } from "./written-value.js";

const GO_STRING = /"(?:[^"\\]|\\.)*"|`[^`]*`/y;
// Punctuation in a quoted part of a bare word does not end the word, as in .items[?(@.name=="a,b")].
const BARE_WORD = /(?:"(?:[^"\\]|\\.)*"|[^,;}])+/y;
const MAP_KEY = /(?:"(?:[^"\\]|\\.)*"|`[^`]*`|[^,;:{}"`]+)(?=\s*:)/y;
const ARGUMENT_NAME = /\w+(?=\s*=)/y;
const GO_ESCAPE = /(?:\\x[\da-fA-F]{2}|\\[0-3][0-7]{2})+|\\u[\da-fA-F]{4}|\\U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|\\./g;
const SHORT_ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  "\\": "\\",
  '"': '"',
};

function unescape(escape: string): string {
  const letter = escape.charAt(1);
  if (escape.length === 2) {
    const char = SHORT_ESCAPES[letter];
    if (char === undefined) throw new BadValue(`${escape} is not an escape; double the backslash, or use backticks`);
    return char;
  }
  if (letter === "u" || letter === "U") return String.fromCodePoint(parseInt(escape.slice(2), 16));
  const bytes = escape.split("\\").slice(1);
  return Buffer.from(
    bytes.map((byte) => (byte[0] === "x" ? parseInt(byte.slice(1), 16) : parseInt(byte, 8))),
  ).toString();
}

function unquote(literal: string): string {
  const inner = literal.slice(1, -1);
  return literal.startsWith("`") ? inner : inner.replace(GO_ESCAPE, unescape);
}

class ArgumentReader {
  private position = 0;

  constructor(private readonly source: string) {}

  /** Reads the whole text as one value. */
  single(): WrittenValue {
    const value = this.sequence(0);
    if (this.peek() !== "") throw new BadValue(`"${this.source.slice(this.position)}" is left over; quote the value`);
    return value;
  }

  /** Reads `name=value,name=value`. */
  named(): WrittenValue {
    const entries: WrittenEntry[] = [];
    while (this.peek() !== "") {
      const name = this.match(ARGUMENT_NAME);
      if (name === undefined) {
        throw new BadValue(`expected name=value at "${this.source.slice(this.position)}"; quote text that has a comma`);
      }
      this.expect("=");
      entries.push([name, this.sequence(0)]);
      if (this.peek() !== "") this.expect(",");
    }
    return { form: "map", entries };
  }

  private sequence(depth: number): WrittenValue {
    const start = this.position;
    const first = this.item(depth);
    const items = [first];
    while (this.take(";") && !["", ",", "}"].includes(this.peek())) items.push(this.item(depth));
    if (items.length === 1 && first.form === "quoted") return first;
    const text = this.source.slice(start, this.position).trim();
    return items.length === 1 && !text.endsWith(";") ? { ...first, text } : { form: "list", text, items };
  }

  private item(depth: number): WrittenValue {
    if (this.take("{")) return this.braces(depth + 1);
    const next = this.peek();
    if (next !== '"' && next !== "`") return { form: "plain", text: this.match(BARE_WORD)?.trim() ?? "" };
    const literal = this.match(GO_STRING);
    if (literal === undefined) throw new BadValue(`its ${next} is never closed`);
    return { form: "quoted", text: unquote(literal) };
  }

  private braces(depth: number): WrittenValue {
    if (depth > LIMITS.valueDepth) throw new BadValue(`it nests deeper than ${LIMITS.valueDepth}`);
    const items: WrittenValue[] = [];
    const entries: WrittenEntry[] = [];
    while (!this.take("}")) {
      if (this.peek() === "") throw new BadValue("its { is never closed");
      const key = items.length === 0 ? this.match(MAP_KEY)?.trim() : undefined;
      if (key !== undefined) {
        this.expect(":");
        entries.push([/^["`]/.test(key) ? unquote(key) : key, this.sequence(depth)]);
      } else if (entries.length === 0) items.push(this.item(depth));
      else throw new BadValue("every entry of a map needs a key");
      if (!["}", ""].includes(this.peek())) this.expect(",");
    }
    return items.length > 0 ? { form: "list", items } : { form: "map", entries };
  }

  private peek(): string {
    while (/\s/.test(this.source.charAt(this.position))) this.position++;
    return this.source.charAt(this.position);
  }

  private take(char: string): boolean {
    const found = this.peek() === char;
    if (found) this.position++;
    return found;
  }

  private expect(char: string): void {
    if (!this.take(char)) throw new BadValue(`expected "${char}" at "${this.source.slice(this.position)}"`);
  }

  private match(pattern: RegExp): string | undefined {
    this.peek();
    pattern.lastIndex = this.position;
    const matched = pattern.exec(this.source)?.[0];
    this.position += matched?.length ?? 0;
    return matched;
  }
}

function orMalformed(text: string | undefined, read: () => WrittenValue): WrittenValue {
  try {
    return read();
  } catch (error) {
    if (error instanceof BadValue) return { form: "malformed", text, problem: error.message };
    throw error;
  }
}

/** Reads the part after `=`. Unquoted text that does not parse is kept, because a string can still take it. */
export function parseArgument(text: string): WrittenValue {
  return orMalformed(/^["`]/.test(text) ? undefined : text, () => new ArgumentReader(text).single());
}

export function parseNamedArguments(text: string): WrittenValue {
  return orMalformed(undefined, () => new ArgumentReader(text).named());
}

/** Go's scanner skips a `// remark` after the arguments. */
export function withoutRemark(text: string): string {
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\]|\\.)*"|`[^`]*`|\s\/\//g)) {
    if (token.endsWith("/")) return text.slice(0, index).trimEnd();
  }
  return text;
}
