// From the text of a YAML or JSON file to the objects in it, read as kubectl reads them.
import { type Document, LineCounter, parseAllDocuments, type YAMLError } from "yaml";
import { attempt, type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { type ParsedDocument, type PlaceAt, readDocument } from "./document-reader.js";
import { bracedObjects, indentLongValues } from "./flow-layout.js";

export type { ParsedDocument } from "./document-reader.js";

export type Manifest = ParsedDocument<JsonObject>;

interface Syntax {
  readonly document: Document.Parsed;
  readonly text: string;
  readonly placeAt: PlaceAt;
}

const YAML_OPTIONS = {
  schema: "failsafe",
  resolveKnownTags: false,
  prettyErrors: false,
  uniqueKeys: false,
  logLevel: "silent",
} as const;

/** Skips one error of the parser's: kubectl needs no space before a comment that follows a quote or a bracket. */
function firstError({ document }: Syntax): YAMLError | undefined {
  return document.errors.find(({ message }) => !message.startsWith("Comments must be separated"));
}

/** Mistakes that come from pasting text from a web page. The parser's own errors do not name them. */
const PASTED = [
  { mark: /^```/m, message: "A Markdown code fence is not YAML.", fix: "Remove it." },
  { mark: /(?:^|[:-])\u00a0/m, message: "A no-break space is not a space in YAML.", fix: "Type a plain space." },
];

function syntaxError({ document, text, placeAt }: Syntax, error: YAMLError): DiagnosticError {
  const at = placeAt(...error.pos);
  if (error.code === "RESOURCE_EXHAUSTION")
    return new DiagnosticError("limit-exceeded", { message: "This is nested too deeply.", at });
  const start = text.lastIndexOf("\n", error.pos[0]) + 1;
  const faulty = text.slice(start, Math.min(error.pos[1] + 1, document.range[2]));
  for (const { mark, ...finding } of PASTED) {
    const match = mark.exec(faulty);
    if (!match) continue;
    const offset = start + match.index;
    return new DiagnosticError("bad-yaml", { ...finding, at: placeAt(offset, offset + match[0].length) });
  }
  return new DiagnosticError("bad-yaml", { message: `${error.message}.`, at });
}

/** `added` gives the spaces that `indentLongValues` put before each line, which must not count as columns. */
function placesIn(file: string, text: string, added?: ReadonlyMap<number, number>): PlaceAt {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  const positionAt = (offset: number): { line: number; column: number } => {
    const { line, col } = lines.linePos(offset);
    return { line, column: Math.max(col - (added?.get(offset - col + 1) ?? 0), 1) };
  };
  return (start, end) => {
    // The parser counts the line breaks after a block scalar as a part of it.
    const { length } = text.slice(start, end).trimEnd();
    if (length === 0) return { file, ...positionAt(start) };
    const { line: endLine, column: endColumn } = positionAt(start + length);
    return { file, ...positionAt(start), endLine, endColumn };
  };
}

function parse(text: string, placeAt: PlaceAt): Syntax[] {
  return parseAllDocuments(text, YAML_OPTIONS).map((document) => ({ document, text, placeAt }));
}

function syntaxOf(file: string, text: string): Syntax[] {
  const placeAt = placesIn(file, text);
  const asWritten = parse(text, placeAt);
  if (!asWritten.some(firstError)) return asWritten;
  const objects = bracedObjects(text);
  if (objects.length > 1) {
    return objects.flatMap(({ text, start: base }) => parse(text, (start, end) => placeAt(base + start, base + end)));
  }
  const indented = indentLongValues(text);
  return indented.added.size === 0 ? asWritten : parse(indented.text, placesIn(file, indented.text, indented.added));
}

/** The documents that are not empty. One that cannot be read is reported, and the others are still given. */
export function parseDocuments(file: string, text: string, diagnostics: Diagnostic[]): ParsedDocument[] {
  const control = /[^\t\n\r -\uffff]/.exec(text);
  if (control) {
    const message = `The control character ${JSON.stringify(control[0])} is not allowed.`;
    const fix = "Remove it, or write it as an escape within double quotes.";
    diagnostics.push(
      diagnostic("bad-yaml", { message, fix, at: placesIn(file, text)(control.index, control.index + 1) }),
    );
    return [];
  }
  return syntaxOf(file, text).flatMap((syntax) => {
    const { document, placeAt } = syntax;
    const parsed = attempt(diagnostics, () => {
      const error = firstError(syntax);
      if (error) throw syntaxError(syntax, error);
      return readDocument(document, placeAt, diagnostics);
    });
    return parsed === undefined || parsed.value === null ? [] : [parsed];
  });
}

/** The values of the documents that are not empty. Gives nothing if the text has any fault, even a repeated key. */
export function documentsIn(text: string): JsonValue[] | undefined {
  const faults: Diagnostic[] = [];
  const documents = parseDocuments("", text, faults);
  return faults.length === 0 ? documents.map(({ value }) => value) : undefined;
}

function objectsIn({ value, locate, spelling }: ParsedDocument, diagnostics: Diagnostic[]): Manifest[] {
  if (!isJsonObject(value)) {
    const message = `This is ${isJsonList(value) ? "a list" : "a single value"}, not a Kubernetes object.`;
    diagnostics.push(
      diagnostic("bad-yaml", {
        message,
        at: locate([]),
        fix: "Separate objects with ---, or put them in a kind: List.",
      }),
    );
    return [];
  }
  const { kind, items } = value;
  // A custom resource may have a kind that ends in List, and `items` too. Unlike a real list, it has a name.
  const isNamed = isJsonObject(value.metadata) && value.metadata.name !== undefined;
  if (typeof kind !== "string" || !kind.endsWith("List") || !isJsonList(items) || (isNamed && kind !== "List"))
    return [{ value, locate, spelling }];
  // In a typed list from the server, such as a PodList, the items have no apiVersion or kind of their own.
  const implied = kind === "List" ? {} : { apiVersion: value.apiVersion, kind: kind.slice(0, -"List".length) };
  return items.flatMap((item, index) =>
    objectsIn(
      {
        value: isJsonObject(item) ? { ...implied, ...item } : item,
        locate: (path) => locate(["items", index, ...path]),
        spelling: (path) => spelling?.(["items", index, ...path]),
      },
      diagnostics,
    ),
  );
}

/** The objects in a file. A `kind: List` is replaced by its items. */
export function parseManifests(file: string, text: string, diagnostics: Diagnostic[]): Manifest[] {
  return parseDocuments(file, text, diagnostics).flatMap((document) => objectsIn(document, diagnostics));
}
