// All that a compiler keeps from one run to the next. A run with a new memory gives the same result, only slower.
import type { CrdFinding } from "../analysis/crd-finding.js";
import { compactText, type JsonValue } from "../core/json.js";
import { remembered } from "../core/memoize.js";
import type { Crd } from "../schema/crd.js";
import type { DecodedSchemas } from "../schema/decode/readers.js";
import type { MergeMemory } from "./merge/index.js";
import type { ResolvedCrd } from "./model/resolved.js";
import { ParseMemory } from "./parse/memory.js";

export interface CompiledCrd {
  readonly crd: Crd;
  /** The same CRD, with the place in the sources of each value. */
  readonly resolved: ResolvedCrd;
}

/** What follows from a document's JSON alone, whichever sources gave it. */
interface DocumentResults {
  findings?: { readonly settings: string; readonly found: readonly CrdFinding[] };
  text?: string;
}

export class CompilerMemory {
  parsed = new ParseMemory();
  readonly merged: MergeMemory = { versions: new WeakMap(), crds: new WeakMap() };
  /** Gives one object for one model, while the settings stay. */
  builder?: { readonly settings: string; readonly build: (model: ResolvedCrd) => CompiledCrd };
  readonly decoded: DecodedSchemas = new WeakMap();
  private readonly texts = new WeakMap<object, string>();
  private documents = new Map<string, DocumentResults>();
  private ofLastSuccess = new Map<string, DocumentResults>();

  /** `keepsDocuments` is false for a single run, which would only lose time by writing each document's JSON. */
  constructor(private readonly keepsDocuments = false) {}

  resultsFor(document: JsonValue): DocumentResults {
    if (!this.keepsDocuments || typeof document !== "object" || document === null) return {};
    const text = remembered(this.texts, document, compactText);
    return remembered(this.documents, text, () => this.ofLastSuccess.get(text) ?? {});
  }

  textOf(document: JsonValue, print: (document: JsonValue) => string): string {
    if (!this.keepsDocuments) return print(document);
    // The printer gives a chain of many small strings, which each later use would walk again. A copy is in one piece.
    return (this.resultsFor(document).text ??= structuredClone(print(document)));
  }

  /** Only the documents of the last run that succeeded stay, so the memory does not grow with each edit. */
  endRun(hasSucceeded: boolean): void {
    if (hasSucceeded) this.ofLastSuccess = this.documents;
    this.documents = new Map();
  }
}
