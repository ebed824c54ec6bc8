// Splits a file into its documents as kubectl does, and parses each: JSON objects for as long as it starts with them,
// and then YAML.
import { attempt, type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { LineIndex } from "../line-index.js";
import { indentLongValues } from "./flow-layout.js";
import { parseJsonObject } from "./json-syntax.js";
import { Locator } from "./locator.js";
import { type NodeId, NodeTable, type PlaceAt } from "./node-table.js";
import { parseYaml, type SyntaxFault } from "./yaml-syntax.js";

export interface DocumentSyntax {
  readonly table: NodeTable;
  readonly locator: Locator;
  readonly root: NodeId;
}

const BOM = "\ufeff";
/** A line that starts or ends a document. The group has the rest of one that kubectl drops as a separator. */
const MARKER = /(?<![^\n])(?:---([ \t]*(?:#[^\n]*)?\r?\n)|(?:---|\.\.\.)(?![^ \t\r\n]))/g;

/** Mistakes that come from pasting text from a web page. The parser's own errors do not name them. */
const PASTED = [
  { mark: /^```/m, message: "A Markdown code fence is not YAML.", fix: "Remove it." },
  { mark: /^[ \t]*\/\//m, message: "Neither JSON nor YAML has // comments.", fix: "Remove the comment." },
  { mark: /(?:^|[:-])\u00a0/m, message: "A no-break space is not a space in YAML.", fix: "Type a plain space." },
];

const TEMPLATE_FIX = "If this is a template, render it first. validate and check can skip it with --exclude.";

function syntaxError({ text, placeAt }: NodeTable, fault: SyntaxFault): DiagnosticError {
  const start = text.lastIndexOf("\n", fault.start) + 1;
  const faulty = text.slice(start, fault.end + 1);
  for (const { mark, ...finding } of PASTED) {
    const match = mark.exec(faulty);
    if (!match) continue;
    const offset = start + match.index;
    return new DiagnosticError("bad-yaml", { ...finding, at: placeAt(offset, offset + match[0].length) });
  }
  const line = text.slice(start, (text.indexOf("\n", fault.start) + 1 || Infinity) - 1);
  const fix = line.includes("{{") ? TEMPLATE_FIX : undefined;
  return new DiagnosticError("bad-yaml", { message: `${fault.message}.`, fix, at: placeAt(fault.start, fault.end) });
}

/** For a piece of a file, `firstLine` is its line, and `added` the spaces that were put before each of its lines. */
function placesIn(file: string, text: string, firstLine = 1, added?: ReadonlyMap<number, number>): PlaceAt {
  let lines: LineIndex | undefined;
  const positionAt = (offset: number): { line: number; column: number } => {
    const { line, column } = (lines ??= new LineIndex(text)).positionAt(offset);
    return { line: line + firstLine - 1, column: Math.max(column - (added?.get(offset - column + 1) ?? 0), 1) };
  };
  return (start, end) => {
    // The parser counts the line breaks after a block scalar as a part of it.
    const { length } = text.slice(start, end).trimEnd();
    const { line, column } = positionAt(start);
    if (length === 0) return { file, line, column };
    const { line: endLine, column: endColumn } = positionAt(start + length);
    return { file, line, column, endLine, endColumn };
  };
}

/** The start and end of each YAML document. A byte order mark may follow a separator, but not one that opens a piece. */
function* documentRanges(text: string, from: number): Generator<readonly [number, number]> {
  const marker = new RegExp(MARKER);
  let [start, pieceStart] = [from, from];
  marker.lastIndex = from;
  for (let match = marker.exec(text); match; match = marker.exec(text)) {
    yield [start, match.index];
    const separates = match[1] !== undefined && match.index > pieceStart;
    start = separates || match[0] === "..." ? marker.lastIndex : match.index;
    if (!separates) continue;
    if (text[start] === BOM) start++;
    pieceStart = marker.lastIndex;
  }
  yield [start, text.length];
}

function refuseStrayBom({ text, placeAt }: NodeTable, start: number, end: number): void {
  const index = text.slice(start, end).indexOf(`\n${BOM}`);
  if (index < 0) return;
  const { file, line, column } = placeAt(start + index + 1, start + index + 1);
  throw new DiagnosticError("bad-yaml", {
    message: "This line starts with a byte order mark, which kubectl takes for text here.",
    at: { file, line, column },
    fix: "Remove it. It is invisible, and comes from joining files that were saved with one.",
  });
}

function yamlDocument(table: NodeTable, locator: Locator, start: number, end: number): DocumentSyntax | undefined {
  refuseStrayBom(table, start, end);
  const { root, fault } = parseYaml(table, start, end);
  if (!fault) return root === undefined ? undefined : { table, locator, root };
  const indented = indentLongValues(table.text.slice(start, end));
  if (!indented) throw syntaxError(table, fault);
  const { file, line } = table.placeAt(start, start);
  const own = new NodeTable(indented.text, placesIn(file, indented.text, line, indented.added));
  const second = parseYaml(own, 0, indented.text.length);
  if (second.fault) throw syntaxError(own, second.fault);
  return second.root === undefined ? undefined : { table: own, locator: new Locator(own), root: second.root };
}

/** Skips empty documents. One that cannot be parsed is reported and skipped. */
export function* documentSyntax(
  file: string,
  text: string,
  diagnostics: Diagnostic[],
): Generator<DocumentSyntax | undefined> {
  const table = new NodeTable(text, placesIn(file, text));
  const locator = new Locator(table);
  const control = /[^\t\n\r -\uffff]/.exec(text);
  if (control) {
    const message = `The control character ${JSON.stringify(control[0])} is not allowed.`;
    const fix = "Remove it, or write it as an escape within double quotes.";
    diagnostics.push(diagnostic("bad-yaml", { message, fix, at: table.placeAt(control.index, control.index + 1) }));
    return;
  }
  let offset = text.startsWith(BOM) ? 1 : 0;
  for (let root = parseJsonObject(table, offset); root !== undefined; root = parseJsonObject(table, offset)) {
    // Braces that a colon follows are a key, as in a template.
    if (text[table.endOf(root)] === ":") break;
    yield { table, locator, root };
    offset = table.endOf(root);
  }
  for (const [start, end] of documentRanges(text, offset))
    if (end > start) yield attempt(diagnostics, () => yamlDocument(table, locator, start, end));
}
