// Upstream: cel-go/parser/parser.go parser.Visit
//
// The grammar of cel-js differs a little from the server's. This rewrites an expression so that cel-js reads it as the
// server would. Every token keeps its offset, so the original spelling can be read back from the source.
import { CompileProblem } from "../problems.js";

export interface Bridged {
  /** The text to give to cel-js. */
  readonly text: string;
  /** The source without its comments. */
  readonly source: string;
  /** Raw strings, bytes and numbers like `.5`, by offset. The text has a plain literal in their place. */
  readonly literals: ReadonlyMap<number, string>;
  /** The offsets of list items and map keys that are written after a `?`. */
  readonly optionals: ReadonlySet<number>;
}

const RAW_STRING = /[bB]?[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"\n\r]*"|'[^'\n\r]*')/;
const STRING = /[bB]?(?:"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\.|[^"\\\n\r])*"|'(?:\\.|[^'\\\n\r])*')/;
const NUMBER = /\d*\.\d+(?:[eE][+-]?\d+)?/;
const QUOTED_NAME = /`[\w./ -]+`/;
const TOKEN = new RegExp(
  [/\/\/[^\n]*/, RAW_STRING, STRING, NUMBER, QUOTED_NAME, /\w+|[=!<>]=|[^ \t\n\r\f]/]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

const RESPELLED = new Map([
  // The server gives all comparisons one precedence; cel-js binds these two more loosely.
  ["==", "<="],
  ["!=", "<="],
  // cel-js reserves these words, and the server does not.
  ["prototype", "_________"],
  ["__proto__", "_________"],
]);

interface Token {
  readonly text: string;
  readonly offset: number;
}

export function bridge(written: string): Bridged {
  const source = written.replace(TOKEN, (token) => (token.startsWith("//") ? " ".repeat(token.length) : token));
  const tokens = [...source.matchAll(TOKEN)].map((match) => ({ text: match[0], offset: match.index }));
  checkServerGrammar(tokens);

  const characters = source.replaceAll("\f", " ").split("");
  const respell = ({ text, offset }: Token, spelling: string): void => {
    for (let index = 0; index < text.length; index++) characters[offset + index] = spelling[index] ?? " ";
  };
  const literals = new Map<number, string>();
  const optionals = new Set<number>();
  let afterOptionalMark = false;
  let unpairedSign: Token | undefined;

  tokens.forEach((token, index) => {
    const { text, offset } = token;
    const previous = tokens[index - 1]?.text;
    if (afterOptionalMark && text !== "(") {
      optionals.add(offset);
      afterOptionalMark = false;
    }
    const isSign = text === "!" || (text === "-" && !endsOperand(previous));
    if (isSign && unpairedSign?.text === text) {
      // The server cancels repeated signs in pairs, so `!!a` is `a`.
      respell(unpairedSign, "");
      respell(token, "");
      unpairedSign = undefined;
      return;
    }
    unpairedSign = isSign ? token : undefined;

    const spelling = RESPELLED.get(text);
    if (spelling !== undefined && previous !== ".") {
      respell(token, spelling);
    } else if (/^(\.\d|[bBrR]+["'])/.test(text)) {
      literals.set(offset, text);
      respell(token, "''");
    } else if (isQuotedField(tokens, index)) {
      respell(token, "_".repeat(text.length));
    } else if (text === "?" && startsItem(tokens, index)) {
      afterOptionalMark = true;
      respell(token, "");
    } else if (text === "." && !endsOperand(previous) && previous !== ".") {
      respell(token, "");
    } else if (text === "," && /^(\[\]|\{\})$/.test(`${previous}${tokens[index + 1]?.text}`)) {
      respell(token, "");
    }
  });
  return { text: characters.join(""), source, literals, optionals };
}

function endsOperand(token: string | undefined): boolean {
  return token !== undefined && token !== "in" && /[\w)\]}"'`]$/.test(token);
}

/** A name in backticks may follow `.` or `.?`, but cannot be that of a method. */
function isQuotedField(tokens: readonly Token[], index: number): boolean {
  const textAt = (distance: number): string | undefined => tokens[index + distance]?.text;
  const dot = textAt(-1) === "?" ? -2 : -1;
  return /^`./.test(textAt(0) ?? "") && textAt(dot) === "." && endsOperand(textAt(dot - 1)) && textAt(1) !== "(";
}

function startsItem(tokens: readonly Token[], index: number): boolean {
  const previous = tokens[index - 1]?.text;
  return previous === "," || previous === "{" || (previous === "[" && !endsOperand(tokens[index - 2]?.text));
}

/** Throws for syntax that cel-js accepts and the server does not. */
function checkServerGrammar(tokens: readonly Token[]): void {
  // For each open bracket, whether a `?` inside it is still waiting for its `:`.
  const open = [{ bracket: "", inBranch: false }];
  tokens.forEach(({ text, offset }, index) => {
    const refuse = (message: string): never => {
      throw new CompileProblem("rule-syntax", message, offset);
    };
    const previous = tokens[index - 1]?.text;
    const level = open.at(-1);
    if (level === undefined) return;
    if (text === ")" && previous === ",") refuse("a comma cannot follow the last argument");
    if (text === "!" && previous === "-") refuse("! cannot follow -");
    if (/^0X/.test(text)) refuse("a hexadecimal number starts with 0x");
    if (text === "?" && previous === "," && level.bracket === "(") refuse("an argument cannot start with ?");

    if (["(", "[", "{"].includes(text)) open.push({ bracket: text, inBranch: false });
    else if ([")", "]", "}"].includes(text)) open.pop();
    else if (text === ":") level.inBranch = false;
    else if (text === "?" && endsOperand(previous)) {
      if (level.inBranch) refuse("a conditional between ? and : needs parentheses");
      level.inBranch = true;
    }
  });
}
