// Reads one YAML document's value from its syntax tree, and finds where a path in that value is written.
import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  type YAMLMap,
} from "yaml";
import { type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, showJson } from "../../core/json.js";
import { LIMITS } from "../../core/limits.js";
import type { Location } from "../../core/location.js";
import type { DocumentPath, Locate } from "../../core/path.js";
import { kubectlScalar, NOT_FINITE } from "./kubectl-scalars.js";

export interface ParsedDocument<Value extends JsonValue = JsonValue> {
  readonly value: Value;
  readonly locate: Locate;
  /** The text of the scalar at a path, such as `1.0`. */
  readonly spelling?: (path: DocumentPath) => string | undefined;
}

/** The location of the text between two offsets. */
export type PlaceAt = (start: number, end: number) => Location;

const BINARY_TAG = "tag:yaml.org,2002:binary";
const TYPE_TAG = /^tag:yaml\.org,2002:(?:null|bool|int|float)$/;

const startOf = (node: Node): number => node.range?.[0] ?? 0;

/** A block list or map ends with its last value. The parser's own range may take in the comments that follow. */
function endOf(node: Node): number {
  const last: unknown = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  const inner = isPair(last) ? (last.value ?? last.key) : last;
  return isNode(inner) ? endOf(inner) : (node.range?.[1] ?? 0);
}

class DocumentReader {
  private aliasedValues = 0;
  private readonly anchors = new Map<string, Node>();

  constructor(
    private readonly placeOf: (node: unknown) => Location,
    private readonly diagnostics: Diagnostic[],
  ) {}

  private badYaml(node: unknown, message: string, fix?: string): DiagnosticError {
    return new DiagnosticError("bad-yaml", { message, fix, at: this.placeOf(node) });
  }

  read(node: unknown, depth: number, aliased: boolean): JsonValue {
    if (depth > LIMITS.documentDepth) {
      throw new DiagnosticError("limit-exceeded", {
        message: `This is nested more than ${LIMITS.documentDepth} deep.`,
        at: this.placeOf(node),
      });
    }
    if (aliased && ++this.aliasedValues > LIMITS.aliasedValues) {
      throw new DiagnosticError("limit-exceeded", {
        message: `Aliases expand to more than ${LIMITS.aliasedValues} values.`,
        at: this.placeOf(node),
      });
    }
    if (isAlias(node)) {
      const anchored = this.anchors.get(node.source);
      if (!anchored)
        throw this.badYaml(node, `There is no anchor &${node.source} above this alias.`, "If it is text, quote it.");
      if (startOf(node) < (anchored.range?.[1] ?? 0) && !aliased)
        throw this.badYaml(node, `The anchor &${node.source} contains itself.`);
      return this.read(anchored, depth + 1, true);
    }
    if (isNode(node) && node.anchor !== undefined && !aliased) this.anchors.set(node.anchor, node);
    if (isSeq(node)) return node.items.map((item) => this.read(item, depth + 1, aliased));
    if (isMap(node)) return this.objectOf(node.items, depth + 1, aliased);
    if (!isScalar(node)) return null;
    const text = node.source ?? "";
    if (node.tag === BINARY_TAG) return Buffer.from(text, "base64").toString();
    const isText = node.tag === undefined ? node.type !== "PLAIN" : !TYPE_TAG.test(node.tag);
    if (!isText && NOT_FINITE.test(text))
      throw this.badYaml(node, `${text} has no form in JSON.`, "If it is text, quote it.");
    return isText ? text : kubectlScalar(text);
  }

  private objectOf(pairs: readonly Pair[], depth: number, aliased: boolean): JsonObject {
    const entries = new Map<string, JsonValue | undefined>();
    const written = new Set<string>();
    for (const pair of pairs) {
      const key = this.read(pair.key, depth, aliased);
      const value = this.read(pair.value, depth, aliased);
      if (typeof key === "object")
        throw this.badYaml(pair.key, `A key must be text, not ${showJson(key)}.`, "Quote it.");
      if (key === "<<" && isScalar(pair.key) && pair.key.type === "PLAIN") {
        const sources = isJsonList(value) ? value.toReversed() : [value];
        if (!sources.every(isJsonObject)) throw this.badYaml(pair.key, "Only maps can be merged with <<.");
        for (const [name, member] of sources.flatMap((source) => Object.entries(source))) entries.set(name, member);
      } else {
        if (written.has(String(key))) this.reportRepeat(String(key), pair);
        written.add(String(key));
        entries.set(String(key), value);
      }
    }
    return Object.fromEntries(entries);
  }

  private reportRepeat(key: string, pair: Pair): void {
    const message = `The key ${key} stands twice in this map, and kubectl keeps only the last.`;
    this.diagnostics.push(diagnostic("duplicate-key", { message, at: this.placeOf(pair.key) }));
  }
}

const pairsByKey = new WeakMap<YAMLMap, ReadonlyMap<string, Pair>>();

function keyText({ key }: Pair): string {
  const text = isScalar(key) ? (key.source ?? "") : "";
  const value = isScalar(key) && key.type === "PLAIN" ? kubectlScalar(text) : text;
  return typeof value === "string" ? value : showJson(value);
}

function pairOf(map: YAMLMap, key: string): Pair | undefined {
  const pairs = pairsByKey.get(map) ?? new Map(map.items.map((pair) => [keyText(pair), pair]));
  pairsByKey.set(map, pairs);
  return pairs.get(key);
}

/** `node` is the value at the path, if it is written there. `nearest` is the last member or item on the way that is. */
function follow(root: unknown, path: DocumentPath): { readonly node: unknown; readonly nearest: unknown } {
  let node = root;
  let nearest = root;
  for (const step of path) {
    const pair = isMap(node) ? pairOf(node, String(step)) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    nearest = pair ?? node ?? nearest;
  }
  return { node, nearest };
}

export function readDocument(
  { contents, range }: Document.Parsed,
  placeAt: PlaceAt,
  diagnostics: Diagnostic[],
): ParsedDocument {
  const placeOf = (node: unknown): Location =>
    isNode(node) ? placeAt(startOf(node), endOf(node)) : placeAt(range[0], range[0]);
  // A member covers its key and its value if they fit on one line. Otherwise it covers its key alone, so that an editor
  // does not underline a whole schema.
  const placeOfMember = ({ key, value }: Pair): Location => {
    const whole = isNode(key) && isNode(value) ? placeAt(startOf(key), endOf(value)) : undefined;
    return whole && whole.endLine === whole.line ? whole : placeOf(key);
  };
  return {
    value: new DocumentReader(placeOf, diagnostics).read(contents, 0, false),
    locate: (path) => {
      const { nearest } = follow(contents, path);
      return isPair(nearest) ? placeOfMember(nearest) : placeOf(nearest);
    },
    spelling: (path) => {
      const { node } = follow(contents, path);
      return isScalar(node) ? node.source : undefined;
    },
  };
}
