// From the text of a YAML or JSON file to the objects in it, read as kubectl reads them.
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  type Document,
  type Pair,
} from "yaml";
import { attempt, diagnostic, Refusal, type Diagnostic } from "../model/diagnostic.js";
import type { DocumentPath, Locate } from "../model/document-path.js";
import { isJsonList, isJsonObject, showJson, type JsonObject, type JsonValue } from "../model/json.js";
import { LIMITS } from "../model/limits.js";
import type { Location } from "../model/location.js";
import { kubectlScalar, NOT_FINITE } from "./kubectl-scalars.js";

export interface ParsedDocument<Value extends JsonValue = JsonValue> {
  readonly value: Value;
  readonly locate: Locate;
}

export type Manifest = ParsedDocument<JsonObject>;

const STRING_TAG = "tag:yaml.org,2002:str";

class DocumentReader {
  private aliasedValues = 0;
  private readonly anchors = new Map<string, unknown>();

  constructor(
    private readonly document: Document,
    private readonly placeOf: (node: unknown) => Location,
  ) {}

  read(): ParsedDocument {
    return { value: this.valueOf(this.document.contents, 0, false), locate: (path) => this.locate(path) };
  }

  private refusal(node: unknown, message: string, fix?: string): Refusal {
    return new Refusal("bad-yaml", { message, fix, at: this.placeOf(node) });
  }

  private valueOf(node: unknown, depth: number, aliased: boolean): JsonValue {
    if (depth > LIMITS.documentDepth) {
      throw new Refusal("limit-exceeded", {
        message: `This is nested more than ${LIMITS.documentDepth} deep.`,
        at: this.placeOf(node),
      });
    }
    if (aliased && ++this.aliasedValues > LIMITS.aliasedValues) {
      throw new Refusal("limit-exceeded", {
        message: `Aliases expand to more than ${LIMITS.aliasedValues} values.`,
        at: this.placeOf(node),
      });
    }
    if (isAlias(node)) {
      if (!this.anchors.has(node.source))
        throw this.refusal(node, `There is no anchor &${node.source} above this alias.`, "If it is text, quote it.");
      return this.valueOf(this.anchors.get(node.source), depth + 1, true);
    }
    if (isNode(node) && node.anchor !== undefined && !aliased) this.anchors.set(node.anchor, node);
    if (isSeq(node)) return node.items.map((item) => this.valueOf(item, depth + 1, aliased));
    if (isMap(node)) return this.objectOf(node.items, depth + 1, aliased);
    if (!isScalar(node)) return null;
    const text = node.source ?? "";
    const isText = node.tag === undefined ? node.type !== "PLAIN" : node.tag === STRING_TAG || node.tag === "!";
    if (!isText && NOT_FINITE.test(text))
      throw this.refusal(node, `${text} has no form in JSON.`, "If it is text, quote it.");
    return isText ? text : kubectlScalar(text);
  }

  private objectOf(pairs: readonly Pair[], depth: number, aliased: boolean): JsonObject {
    const entries = new Map<string, JsonValue | undefined>();
    const written = new Set<string>();
    for (const pair of pairs) {
      const key = this.valueOf(pair.key, depth, aliased);
      const value = this.valueOf(pair.value, depth, aliased);
      if (typeof key === "object")
        throw this.refusal(pair.key, `A key must be text, not ${showJson(key)}.`, "Quote it.");
      if (key === "<<" && isScalar(pair.key) && pair.key.type === "PLAIN") {
        const sources = isJsonList(value) ? value.toReversed() : [value];
        if (!sources.every(isJsonObject)) throw this.refusal(pair.key, "Only maps can be merged with <<.");
        for (const [name, member] of sources.flatMap((source) => Object.entries(source))) entries.set(name, member);
      } else if (written.has(String(key))) {
        throw new Refusal("duplicate-key", {
          message: `The key ${String(key)} stands twice in this map.`,
          at: this.placeOf(pair.key),
        });
      } else {
        written.add(String(key));
        entries.set(String(key), value);
      }
    }
    return Object.fromEntries(entries);
  }

  /** For a member of a map, the place of its key. */
  private locate(path: DocumentPath): Location {
    let node: unknown = this.document.contents;
    let mark = node;
    for (const step of path) {
      const isStep = (key: unknown): boolean =>
        isScalar(key) && (key.source === step || showJson(kubectlScalar(key.source ?? "")) === step);
      const pair = isMap(node) ? node.items.find(({ key }) => isStep(key)) : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      mark = pair?.key ?? node ?? mark;
    }
    return this.placeOf(mark);
  }
}

/** The documents that are not empty. One that cannot be read is reported, and the others are still given. */
export function parseDocuments(file: string, text: string, diagnostics: Diagnostic[]): ParsedDocument[] {
  const lineCounter = new LineCounter();
  const placeAt = (offset = 0): Location => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line: Math.max(line, 1), column: Math.max(col, 1) };
  };
  const options = {
    schema: "failsafe",
    lineCounter,
    prettyErrors: false,
    uniqueKeys: false,
    logLevel: "silent",
  } as const;
  return parseAllDocuments(text, options).flatMap((document) => {
    const parsed = attempt(diagnostics, () => {
      const [error] = document.errors;
      if (error?.code === "RESOURCE_EXHAUSTION")
        throw new Refusal("limit-exceeded", { message: "This is nested too deeply.", at: placeAt(error.pos[0]) });
      if (error) throw new Refusal("bad-yaml", { message: `${error.message}.`, at: placeAt(error.pos[0]) });
      return new DocumentReader(document, (node) => placeAt(isNode(node) ? node.range?.[0] : document.range[0])).read();
    });
    return parsed === undefined || parsed.value === null ? [] : [parsed];
  });
}

function objectsIn({ value, locate }: ParsedDocument, diagnostics: Diagnostic[]): Manifest[] {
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
  // A custom kind may be called a list and have items, but it has a name of its own too.
  const isNamed = isJsonObject(value.metadata) && value.metadata.name !== undefined;
  if (typeof kind !== "string" || !kind.endsWith("List") || !isJsonList(items) || (isNamed && kind !== "List"))
    return [{ value, locate }];
  // The items of a typed list, as the server sends it, leave out what the list says.
  const implied = kind === "List" ? {} : { apiVersion: value.apiVersion, kind: kind.slice(0, -"List".length) };
  return items.flatMap((item, index) =>
    objectsIn(
      {
        value: isJsonObject(item) ? { ...implied, ...item } : item,
        locate: (path) => locate(["items", index, ...path]),
      },
      diagnostics,
    ),
  );
}

/** The objects in a file, with those of a `kind: List` in its place. */
export function parseManifests(file: string, text: string, diagnostics: Diagnostic[]): Manifest[] {
  return parseDocuments(file, text, diagnostics).flatMap((document) => objectsIn(document, diagnostics));
}
