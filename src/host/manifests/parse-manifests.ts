// From the text of a YAML or JSON file to the objects in it, read as kubectl reads them.
import { attempt, type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { LIMITS } from "../../core/limits.js";
import type { DocumentPath, Locate } from "../../core/path.js";
import { readDocument } from "./document-reader.js";
import { documentSyntax } from "./file-syntax.js";

export interface ParsedDocument<Value extends JsonValue = JsonValue> {
  readonly value: Value;
  readonly locate: Locate;
  /** The text of the scalar at a path, such as `1.0`. */
  readonly spelling?: (path: DocumentPath) => string | undefined;
}

export type Manifest = ParsedDocument<JsonObject>;

/** Ends the reading of a file that has more of something than can be held. */
function refuseCount(file: string, count: number, limit: number, things: string): void {
  if (count <= limit) return;
  const message = `${file} has more than ${limit} ${things}.`;
  throw new DiagnosticError("limit-exceeded", { message, at: { file }, fix: "Split it into several files." });
}

/** The documents that are not empty. One that cannot be read is reported, and the others are still given. */
export function parseDocuments(file: string, text: string, diagnostics: Diagnostic[]): ParsedDocument[] {
  const documents: ParsedDocument[] = [];
  const counts = { values: 0, repeatedKeys: 0 };
  const before = diagnostics.length;
  attempt(diagnostics, () => {
    for (const syntax of documentSyntax(file, text, diagnostics)) {
      refuseCount(file, diagnostics.length - before - counts.repeatedKeys, LIMITS.diagnostics, "faults");
      if (!syntax) continue;
      const { table, locator, root } = syntax;
      const value = attempt(diagnostics, () => readDocument(table, root, counts, diagnostics));
      if (counts.values > LIMITS.fileValues) break;
      if (value === undefined || value === null) continue;
      refuseCount(file, documents.length + 1, LIMITS.fileObjects, "documents");
      documents.push({
        value,
        locate: (path) => locator.locate(root, path),
        spelling: (path) => locator.spelling(root, path),
      });
    }
  });
  return documents;
}

/** The values of the documents that are not empty. Returns undefined if the text has any fault, even a repeated key. */
export function documentsIn(text: string): JsonValue[] | undefined {
  const faults: Diagnostic[] = [];
  const documents = parseDocuments("", text, faults);
  return faults.length === 0 ? documents.map(({ value }) => value) : undefined;
}

/** `steps` is the length of all the values' paths together. */
function sizeOf(root: JsonValue): { values: number; steps: number } {
  const size = { values: 0, steps: 0 };
  const add = (value: JsonValue | undefined, depth: number): void => {
    size.values++;
    size.steps += depth;
    if (typeof value !== "object" || value === null) return;
    for (const member of isJsonList(value) ? value : Object.values(value)) add(member, depth + 1);
  };
  add(root, 0);
  return size;
}

/** The items of a `kind: List`, or of a typed list. Returns undefined for any other value. */
function itemsOf(value: JsonValue): readonly JsonValue[] | undefined {
  if (!isJsonObject(value)) return undefined;
  const { kind, items, metadata } = value;
  // A custom resource may have a kind that ends in List, and `items` too. Unlike a real list, it has a name.
  const isNamed = isJsonObject(metadata) && metadata.name !== undefined;
  const isList = typeof kind === "string" && kind.endsWith("List") && (!isNamed || kind === "List");
  return isList && isJsonList(items) ? items : undefined;
}

/** In a typed list from the server, such as a PodList, the items have no apiVersion or kind of their own. */
function withImpliedType(list: JsonValue, item: JsonValue): JsonValue {
  if (!isJsonObject(list) || !isJsonObject(item) || typeof list.kind !== "string" || list.kind === "List") return item;
  return { apiVersion: list.apiVersion, kind: list.kind.slice(0, -"List".length), ...item };
}

function* withoutLists(document: ParsedDocument): Generator<ParsedDocument> {
  const { value, locate, spelling } = document;
  const items = itemsOf(value);
  if (!items) yield document;
  for (const [index, item] of items?.entries() ?? []) {
    yield* withoutLists({
      value: withImpliedType(value, item),
      locate: (path) => locate(["items", index, ...path]),
      spelling: (path) => spelling?.(["items", index, ...path]),
    });
  }
}

function faultOf({ value, locate }: ParsedDocument): Diagnostic | undefined {
  if (!isJsonObject(value)) {
    return diagnostic("bad-yaml", {
      message: `This is ${isJsonList(value) ? "a list" : "a single value"}, not a Kubernetes object.`,
      at: locate([]),
      fix: "Separate objects with ---, or put them in a kind: List.",
    });
  }
  const { values, steps } = sizeOf(value);
  if (values <= LIMITS.objectValues && steps <= LIMITS.objectPathSteps) return undefined;
  const message =
    values > LIMITS.objectValues
      ? `This object has more than ${LIMITS.objectValues} values, which is more than etcd stores.`
      : `This object has too many values too deep within it: their depths add up to more than ${LIMITS.objectPathSteps}.`;
  return diagnostic("limit-exceeded", { message, at: locate([]) });
}

/** The objects in a file. A `kind: List` is replaced by its items. */
export function parseManifests(file: string, text: string, diagnostics: Diagnostic[]): Manifest[] {
  const manifests: Manifest[] = [];
  let faults = 0;
  attempt(diagnostics, () => {
    for (const document of parseDocuments(file, text, diagnostics)) {
      for (const object of withoutLists(document)) {
        const fault = faultOf(object);
        refuseCount(file, fault ? ++faults : 0, LIMITS.diagnostics, "faults");
        refuseCount(file, manifests.length + 1, LIMITS.fileObjects, "objects");
        if (fault) diagnostics.push(fault);
        else manifests.push(object as Manifest);
      }
    }
  });
  return manifests;
}
