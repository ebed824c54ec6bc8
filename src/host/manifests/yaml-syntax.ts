// One YAML document into a node table. The yaml package holds a whole document as objects, twice over, so its parser
// is fed from here, and the items that it has finished are moved to the table as it goes.
import { Composer, CST, isAlias, isCollection, isMap, isNode, isPair, isScalar, Lexer, Parser } from "yaml";
import { DiagnosticError } from "../../core/diagnostic.js";
import { LIMITS } from "../../core/limits.js";
import { withoutQuotedText } from "../yaml-errors.js";
import type { NodeExtras, NodeId, NodeTable, NodeType } from "./node-table.js";

type Collection = CST.BlockMap | CST.BlockSequence | CST.FlowCollection;

export interface SyntaxFault {
  readonly message: string;
  readonly start: number;
  readonly end: number;
}

/** A text with nothing but comments has neither. */
export interface YamlSyntax {
  readonly root?: NodeId;
  readonly fault?: SyntaxFault;
}

const OPTIONS = {
  schema: "failsafe",
  resolveKnownTags: false,
  uniqueKeys: false,
  keepSourceTokens: true,
} as const;

/** How many tokens the parser takes between two moves. */
const BATCH = 10_000;
/** No item has this many tokens of its own, apart from white space and comments, unless it is malformed. */
const MOST_TOKENS_IN_ITEM = 1000;
const TRIVIA = /^[ \t\r\n#]/;

/**
 * The package builds double-quoted text one character at a time, at 32 bytes each, and by other rules than kubectl.
 * So it gets single-quoted text of the same layout, and the table's reader decodes the original.
 */
function inSingleQuotes(lexeme: string): string {
  const isClosed = lexeme.length > 1 && lexeme.endsWith('"');
  return `'${lexeme.slice(1, -1).replaceAll("'", "_")}${isClosed ? "'" : "_"}`.slice(0, lexeme.length);
}

function countOf(pattern: RegExp, text: string): number {
  let count = 0;
  while (pattern.test(text)) count++;
  return count;
}

class YamlParser {
  private readonly parser = new Parser();
  /** The first children of each collection that is still open, and where it starts. */
  private readonly moved = new Map<CST.Token | undefined, { readonly start: number; readonly children: NodeId[] }>();
  /** By depth, the blank lines and comments that the parser still holds. */
  private readonly heldLines: number[] = [];
  private fault?: SyntaxFault;

  constructor(private readonly table: NodeTable) {}

  /** Keeps the earliest error. kubectl needs no space before a comment that follows a quote or a bracket. */
  private compose(tokens: Iterable<CST.Token>): unknown {
    const documents = [...new Composer(OPTIONS).compose(tokens)];
    const errors = documents.flatMap((document) => document.errors);
    const error = errors.find(({ message }) => !message.startsWith("Comments must be separated"));
    if (error && error.pos[0] < (this.fault?.start ?? Infinity))
      this.fault = { message: withoutQuotedText(error), start: error.pos[0], end: error.pos[1] };
    return this.fault ? undefined : documents[0]?.contents;
  }

  private addChildren(items: readonly unknown[], children: NodeId[]): void {
    for (const item of items) {
      const first = this.add(isPair(item) ? item.key : item, 0);
      children.push(first);
      if (isPair(item)) children.push(this.add(item.value, this.table.endOf(first)));
    }
  }

  /** A value that is left out is an empty scalar at `offset`. */
  private add(node: unknown, offset: number): NodeId {
    if (!isNode(node)) return this.table.add("plain", offset, offset);
    const [start = offset, end = offset] = node.range ?? [];
    if (isAlias(node)) return this.table.add("alias", start, end);
    const { anchor, tag } = node;
    let extras: NodeExtras | undefined = (anchor ?? tag) === undefined ? undefined : { anchor, tag };
    if (isScalar(node)) {
      const isDoubleQuoted = node.type === "QUOTE_SINGLE" && this.table.text[start] === '"';
      const type: NodeType = isDoubleQuoted ? "double-quoted" : node.type === "PLAIN" ? "plain" : "literal";
      const text = node.source ?? "";
      const isAsWritten = type === "plain" && text === this.table.text.slice(start, end);
      if (!isDoubleQuoted && !isAsWritten) extras = { ...extras, text };
      return this.table.add(type, start, end, undefined, extras);
    }
    const moved = this.moved.get(node.srcToken);
    this.moved.delete(node.srcToken);
    const children = moved?.children ?? [];
    this.addChildren(moved && node.flow ? node.items.slice(1) : node.items, children);
    // A block list or map ends with its last value. The parser's own range may take in the comments that follow.
    const last = node.flow ? undefined : children.at(-1);
    const type = isMap(node) ? "map" : "list";
    return this.table.add(
      type,
      moved?.start ?? start,
      last === undefined ? end : this.table.endOf(last),
      children,
      extras,
    );
  }

  /** Moves all items but the last, which the parser may yet add to. */
  private moveFinished(open: Collection): boolean {
    const moved = this.moved.get(open) ?? { start: open.offset, children: [] };
    const isFlow = open.type === "flow-collection";
    const placeholders = isFlow && this.moved.has(open) ? 1 : 0;
    if (open.items.length <= placeholders + 1) return false;
    const finished = { ...open, items: open.items.splice(0, open.items.length - 1) } as Collection;
    const { offset, indent } = open;
    if (finished.type === "flow-collection") {
      const isList = finished.start.source === "[";
      finished.end = [{ type: isList ? "flow-seq-end" : "flow-map-end", offset, indent, source: isList ? "]" : "}" }];
    }
    const closer = new Parser();
    closer.stack = [{ type: "document", offset, start: [] }, finished];
    const node = this.compose(closer.end());
    if (!isCollection(node)) return false;
    this.addChildren(node.items.slice(placeholders), moved.children);
    this.moved.set(open, moved);
    // The items that are left must still follow something: in brackets, their comma needs an item before it.
    if (isFlow) open.items.unshift({ start: [], key: { type: "scalar", offset, indent, source: "_" }, sep: [] });
    else open.offset = node.range?.[1] ?? offset;
    return true;
  }

  private refuseLines(lines: number): void {
    if (lines <= LIMITS.valueLines) return;
    throw new DiagnosticError("limit-exceeded", {
      message: `More than ${LIMITS.valueLines} lines or escapes are in one value, or between two values.`,
      at: this.table.placeAt(this.parser.offset, this.parser.offset),
    });
  }

  private holdLine(): void {
    const { heldLines, parser } = this;
    const depth = parser.stack.findLastIndex(CST.isCollection);
    // What a closed collection held is now a part of the one around it.
    const closed = heldLines.splice(depth + 1).reduce((sum, lines) => sum + lines, 0);
    heldLines[Math.max(depth, 0)] = (heldLines[Math.max(depth, 0)] ?? 0) + closed + 1;
  }

  parse(start: number, end: number, batch: number): YamlSyntax {
    const { parser, table } = this;
    const tokens: CST.Token[] = [];
    let [taken, idleTokens, idleLines] = [0, 0, 0];
    let isContent = false;
    parser.offset = start;
    for (const lexeme of new Lexer().lex(table.text.slice(start, end))) {
      if (lexeme.length > LIMITS.valueLines) this.refuseLines(countOf(/\n|\\[^]|''/g, lexeme));
      if (isContent || !TRIVIA.test(lexeme)) {
        idleTokens++;
        idleLines = 0;
      } else if (lexeme.endsWith("\n")) {
        this.refuseLines(++idleLines);
        if (idleLines > 1) this.holdLine();
      }
      const fed = !isContent && lexeme.startsWith('"') ? inSingleQuotes(lexeme) : lexeme;
      isContent = !isContent && lexeme === CST.SCALAR;
      for (const token of parser.next(fed)) tokens.push(token);
      // The stack also holds the document.
      table.refuseDepth(parser.stack.length - 2, parser.offset - lexeme.length);
      if (++taken % batch !== 0) continue;
      this.refuseLines(this.heldLines.reduce((sum, lines) => sum + lines, 0));
      for (const [depth, open] of parser.stack.entries()) {
        if (!CST.isCollection(open) || !this.moveFinished(open)) continue;
        idleTokens = 0;
        this.heldLines[depth] = 0;
      }
      if (idleTokens > BATCH + MOST_TOKENS_IN_ITEM * parser.stack.length)
        this.fault ??= { message: "This is not YAML", start: parser.offset, end: parser.offset };
      if (this.fault) return { fault: this.fault };
    }
    const contents = this.compose([...tokens, ...parser.end()]);
    return this.fault
      ? { fault: this.fault }
      : { root: contents === undefined ? undefined : this.add(contents, start) };
  }
}

/** The text between the two offsets holds one document at most. The result is the same for any `batch`. */
export function parseYaml(table: NodeTable, start: number, end: number, batch = BATCH): YamlSyntax {
  return new YamlParser(table).parse(start, end, batch);
}
