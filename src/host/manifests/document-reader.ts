// Reads the values of a file's documents from its syntax tree. No message quotes a value, which may be a secret.
import { type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, setMember } from "../../core/json.js";
import { LIMITS } from "../../core/limits.js";
import { doubleQuotedText } from "./double-quoted.js";
import { kubectlScalar, NOT_FINITE } from "./kubectl-scalars.js";
import type { NodeId, NodeTable } from "./node-table.js";

const BINARY_TAG = "tag:yaml.org,2002:binary";
const TYPE_TAG = /^tag:yaml\.org,2002:(?:null|bool|int|float)$/;

/** What the documents of one file have used of its limits. */
export interface FileCounts {
  values: number;
  repeatedKeys: number;
}

/** A scalar's text, before it is taken for a number or a boolean. */
export function scalarText(table: NodeTable, node: NodeId): string {
  const type = table.typeOf(node);
  if (type === "double-quoted") return doubleQuotedText(table, node);
  if (type !== "json") return table.extrasOf(node)?.text ?? table.sourceOf(node);
  const source = table.sourceOf(node);
  // Go reads half of a surrogate pair as the replacement character.
  return source.includes("\\") ? (JSON.parse(source) as string).replace(/\p{Cs}/gu, "\ufffd") : source.slice(1, -1);
}

class DocumentReader {
  private aliasedValues = 0;
  private readonly anchors = new Map<string, NodeId>();

  constructor(
    private readonly table: NodeTable,
    private readonly counts: FileCounts,
    private readonly diagnostics: Diagnostic[],
  ) {}

  private badYaml(node: NodeId, message: string, fix?: string): DiagnosticError {
    return new DiagnosticError("bad-yaml", { message, fix, at: this.table.placeOf(node) });
  }

  private pastLimit(node: NodeId, message: string, fix?: string): DiagnosticError {
    return new DiagnosticError("limit-exceeded", { message, fix, at: this.table.placeOf(node) });
  }

  value(node: NodeId, depth: number, aliased: boolean): JsonValue {
    if (++this.counts.values <= LIMITS.fileValues) return this.read(node, depth, aliased);
    throw this.pastLimit(node, `This file has more than ${LIMITS.fileValues} values.`, "Split it into several files.");
  }

  private read(node: NodeId, depth: number, aliased: boolean): JsonValue {
    const { table } = this;
    table.refuseDepth(depth, table.startOf(node));
    if (aliased && ++this.aliasedValues > LIMITS.aliasedValues)
      throw this.pastLimit(node, `Aliases expand to more than ${LIMITS.aliasedValues} values.`);
    const type = table.typeOf(node);
    if (type === "alias") return this.read(this.anchoredBy(node, aliased), depth + 1, true);
    const extras = table.extrasOf(node);
    if (extras?.anchor !== undefined && !aliased) this.anchors.set(extras.anchor, node);
    if (type === "map") return this.objectOf(node, depth + 1, aliased);
    if (type === "list") {
      const item = (_: unknown, index: number): JsonValue => this.value(table.childOf(node, index), depth + 1, aliased);
      return Array.from({ length: table.sizeOf(node) }, item);
    }
    const text = scalarText(table, node);
    if (extras?.tag === BINARY_TAG) return Buffer.from(text, "base64").toString();
    const isText = extras?.tag === undefined ? type !== "plain" : !TYPE_TAG.test(extras.tag);
    if (!isText && NOT_FINITE.test(text))
      throw this.badYaml(node, "An infinity or a NaN has no form in JSON.", "If it is text, quote it.");
    return isText ? text : kubectlScalar(text);
  }

  private anchoredBy(alias: NodeId, aliased: boolean): NodeId {
    const name = this.table.sourceOf(alias).slice(1);
    const anchored = this.anchors.get(name);
    if (anchored === undefined)
      throw this.badYaml(
        alias,
        "This value starts with *, but there is no anchor of its name above it.",
        "If it is text, quote it.",
      );
    if (this.table.startOf(alias) < this.table.endOf(anchored) && !aliased)
      throw this.badYaml(alias, "The anchor of this alias contains itself.");
    return anchored;
  }

  private objectOf(map: NodeId, depth: number, aliased: boolean): JsonObject {
    const { table } = this;
    if (table.sizeOf(map) > 2 * LIMITS.objectValues)
      throw this.pastLimit(map, `This map has more than ${LIMITS.objectValues} values.`);
    const object: Record<string, JsonValue | undefined> = {};
    // Only after a merge can the object have a key that was not written in it.
    let written: Set<string> | undefined;
    for (let index = 0; index < table.sizeOf(map); index += 2) {
      const keyNode = table.childOf(map, index);
      const key = this.read(keyNode, depth, aliased);
      const value = this.value(table.childOf(map, index + 1), depth, aliased);
      if (typeof key === "object") {
        const shown = key === null ? "null" : isJsonList(key) ? "a list" : "a map";
        throw this.badYaml(keyNode, `A key must be text, not ${shown}.`, "Quote it, or render the template first.");
      }
      if (key === "<<" && table.typeOf(keyNode) === "plain") {
        const sources = isJsonList(value) ? value.toReversed() : [value];
        if (!sources.every(isJsonObject)) throw this.badYaml(keyNode, "Only maps can be merged with <<.");
        written ??= new Set(Object.keys(object));
        for (const [name, member] of sources.flatMap((each) => Object.entries(each))) setMember(object, name, member);
      } else {
        const name = String(key);
        if (written?.has(name) ?? Object.hasOwn(object, name)) this.reportRepeat(name, keyNode, value === null);
        written?.add(name);
        setMember(object, name, value);
      }
    }
    return object;
  }

  private reportRepeat(key: string, node: NodeId, isBare: boolean): void {
    if (++this.counts.repeatedKeys > LIMITS.diagnostics) return;
    // Within braces, the pieces of a value with commas in it are keys that have no value.
    const message = `${isBare ? "A key" : `The key ${key}`} occurs twice in this map, and kubectl keeps only the last.`;
    this.diagnostics.push(diagnostic("duplicate-key", { message, at: this.table.placeOf(node) }));
  }
}

export function readDocument(table: NodeTable, root: NodeId, counts: FileCounts, diagnostics: Diagnostic[]): JsonValue {
  return new DocumentReader(table, counts, diagnostics).value(root, 0, false);
}
