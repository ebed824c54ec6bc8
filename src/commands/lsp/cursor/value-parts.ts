// Finds where the keys and values of a marker stand. The compiler's readers refuse text that is half written and keep
// no offsets. This takes any text, and gives an empty part wherever one could still be written.
import { LIMITS } from "../../../core/limits.js";
import type { Span } from "../workspace/source-text.js";

/** Its span leaves out its quotes, and the space around it. */
export interface ValuePart extends Span {
  readonly role: "key" | "value";
  /** The keys that lead to it, as they are written. */
  readonly keys: readonly string[];
  /** All the text in which a cursor is on this part. */
  readonly reach: Span;
  readonly quote: string;
  /** With escapes undone, and with any space that follows an unquoted part. */
  readonly text: string;
  /** Where each character of `text` is written, and then where the last one ends. */
  readonly offsets: readonly number[];
  /** For a key without a value, what must follow it. */
  readonly separator?: string;
}

export interface Dialect {
  /** For each quote, matches one character of the text within it as that is written. */
  readonly quotes: Readonly<Record<string, RegExp>>;
  readonly bareValue: RegExp;
  /** Matches a `{` that opens a list. */
  readonly listOpener: RegExp;
  /** What joins the items of a list without brackets, where a comma ends it. */
  readonly joiner?: string;
}

/** YAML folds a line break and the space around it into one space. */
export const TAG_DIALECT: Dialect = {
  quotes: { '"': /\\[^]|[ \t]*\n\s*|[^"]/y, "'": /''|[ \t]*\n\s*|[^']/y },
  bareValue: /[^,\]}]*/y,
  listOpener: /\[/y,
};

export const KUBEBUILDER_DIALECT: Dialect = {
  quotes: { '"': /\\[^]|[^"]/y, "`": /[^`]/y },
  bareValue: /(?:"(?:[^"\\]|\\.)*"|[^,;}])*/y,
  listOpener: /\{(?![^,;:{}]*:)/y,
  joiner: ";",
};

const BARE_KEY = /[^,:={}\]]*/y;
const ANY_CHARACTER = /[^]/y;

function unescaped(written: string): string {
  if (written.length === 1) return written;
  return /^\s|^\\[nt]/.test(written) ? " " : written.charAt(1);
}

export class ValueScanner {
  readonly parts: ValuePart[] = [];

  /** It reads `text` from `position` to its end. `base` is where `text` starts in its file. */
  constructor(
    private readonly text: string,
    private position: number,
    private readonly base: number,
    private readonly dialect: Dialect,
  ) {}

  /** Reads one unquoted value, as far as the pattern goes. */
  plain(pattern: RegExp): void {
    this.parts.push(this.scalar("value", [], pattern, {}));
  }

  value(keys: readonly string[] = []): void {
    const { listOpener, bareValue, joiner } = this.dialect;
    if (keys.length > LIMITS.valueDepth) return;
    do {
      if (this.take(listOpener)) {
        this.items(keys);
        this.take(/[\]}]/y);
      } else if (this.take(/\{/y)) {
        this.entries(keys, ":");
        this.take(/\}/y);
      } else this.parts.push(this.scalar("value", keys, bareValue));
    } while (joiner !== undefined && this.take(new RegExp(joiner, "y")));
  }

  items(keys: readonly string[] = []): void {
    do this.value(keys);
    while (this.take(/,/y));
  }

  entries(keys: readonly string[], separator: ":" | "="): void {
    do {
      const key = this.scalar("key", keys, BARE_KEY);
      const hasValue = this.take(new RegExp(separator, "y"));
      this.parts.push(hasValue ? key : { ...key, separator: separator === ":" ? ": " : separator });
      if (hasValue) this.value([...keys, key.text.trim()]);
    } while (this.take(/,/y));
  }

  private match(pattern: RegExp, at: number): string | undefined {
    pattern.lastIndex = at;
    return pattern.exec(this.text)?.[0];
  }

  private get nextToken(): number {
    return this.position + (this.match(/\s*/y, this.position)?.length ?? 0);
  }

  private take(pattern: RegExp): boolean {
    const start = this.nextToken;
    const token = this.match(pattern, start);
    if (token !== undefined) this.position = start + token.length;
    return token !== undefined;
  }

  private scalar(
    role: ValuePart["role"],
    keys: readonly string[],
    bare: RegExp,
    quotes = this.dialect.quotes,
  ): ValuePart {
    const { base, position: from, nextToken } = this;
    const quoted = quotes[this.text.charAt(nextToken)];
    const quote = quoted ? this.text.charAt(nextToken) : "";
    const start = nextToken + quote.length;
    const limit = quoted ? this.text.length : start + (this.match(bare, start)?.length ?? 0);
    const offsets = [base + start];
    let [text, end] = ["", start];
    for (let next; end < limit && (next = this.match(quoted ?? ANY_CHARACTER, end)) !== undefined;) {
      text += unescaped(next);
      offsets.push(base + (end += next.length));
    }
    this.position = Math.min(end + quote.length, this.text.length);
    const reach = { start: base + (quoted ? start : from), end: base + end };
    const length = quoted ? end - start : text.trimEnd().length;
    return { role, keys, reach, quote, text, offsets, start: base + start, end: base + start + length };
  }
}

/** How many characters of the part's text stand before an offset of the file. */
export function indexIn({ offsets }: ValuePart, offset: number): number {
  return Math.max(
    0,
    offsets.findLastIndex((each) => each <= offset),
  );
}

/** Where the word around an index of the part's text is written. */
export function wordIn(part: ValuePart, index: number, letter = /\w/): Span & { index: number; word: string } {
  const { text, offsets } = part;
  let [start, end] = [index, index];
  while (letter.test(text.charAt(start - 1))) start--;
  while (letter.test(text.charAt(end))) end++;
  return { index: start, word: text.slice(start, end), start: offsets[start] ?? 0, end: offsets[end] ?? 0 };
}
