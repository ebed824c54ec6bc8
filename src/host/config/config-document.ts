// The YAML of crdgen.yaml. It is read as plain YAML 1.2, unlike manifests, which are read as kubectl reads them.
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseAllDocuments,
} from "yaml";
import { DiagnosticError } from "../../core/diagnostic.js";
import type { Location } from "../../core/location.js";
import type { DocumentPath } from "../../core/path.js";
import { withoutQuotedText } from "../yaml-errors.js";

export interface ConfigDocument {
  readonly file: string;
  readonly value: unknown;
  /** Where the value at a path is written, or its key. For a missing one it gives the place of its nearest ancestor. */
  readonly locate: (path: DocumentPath, part: "key" | "value") => Location;
}

/** A list's item has no key. */
interface Entry {
  readonly key?: unknown;
  readonly value?: unknown;
}

function childEntry(parent: unknown, step: string | number): Entry | undefined {
  if (isSeq(parent)) return { value: parent.items[Number(step)] };
  return isMap(parent) ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
}

function nodeAt(document: Document, path: DocumentPath, part: "key" | "value"): Node | undefined {
  const entry = path.reduce<Entry>(
    (parent, step) => childEntry(isAlias(parent.value) ? parent.value.resolve(document) : parent.value, step) ?? parent,
    { value: document.contents },
  );
  return [entry[part], entry.value, entry.key].find(isNode);
}

/** YAML reads the release 1.30 as the number 1.3, so it is taken as it is written. */
function keepReleaseAsText(document: Document): void {
  const node = document.get("kubernetes", true);
  if (isScalar(node) && typeof node.value === "number") node.value = node.source;
}

/** Returns undefined for a file with no content. */
export function parseConfigDocument(file: string, text: string): ConfigDocument | undefined {
  const lineCounter = new LineCounter();
  const locateRange = ([start = 0, end = start]: readonly number[]): Location => {
    const from = lineCounter.linePos(start);
    // The range of a block takes in the line break after it.
    const to = lineCounter.linePos(start + text.slice(start, end).trimEnd().length);
    return { file, line: from.line, column: from.col, endLine: to.line, endColumn: to.col };
  };
  const badConfig = (message: string, range: readonly number[]): DiagnosticError =>
    new DiagnosticError("bad-config", { message: `${message}.`, at: locateRange(range) });

  const documents = parseAllDocuments(text, { lineCounter, prettyErrors: false, logLevel: "silent" });
  const [syntaxError] = documents.flatMap(({ errors }) => errors);
  if (syntaxError) throw badConfig(withoutQuotedText(syntaxError), syntaxError.pos);
  const [document, second] = documents.filter(
    ({ contents }) => contents !== null && !(isScalar(contents) && contents.value === null),
  );
  if (second) throw badConfig(`${file} has more than one document`, second.range);
  if (!document) return undefined;
  keepReleaseAsText(document);
  try {
    const value: unknown = document.toJS();
    return { file, value, locate: (path, part) => locateRange(nodeAt(document, path, part)?.range ?? []) };
  } catch {
    throw badConfig("An alias has no anchor, or expands too far", []);
  }
}
