// All that a compiler keeps from one run to the next. A run with a new memory gives the same result, only slower.
import type { CrdFinding } from "../analysis/crd-finding.js";
import { compactText, type JsonValue } from "../core/json.js";
import { remembered } from "../core/memoize.js";
import { shareUnchanged } from "../core/share-unchanged.js";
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

export class CompilerMemory {
  parsed = new ParseMemory();
  readonly merged: MergeMemory = { versions: new WeakMap(), crds: new WeakMap() };
  /** Gives one object for one model, while the settings stay. */
  builder?: { readonly settings: string; readonly build: (model: ResolvedCrd) => CompiledCrd };
  readonly decoded: DecodedSchemas = new WeakMap();
  readonly findings = new WeakMap<Crd, { readonly settings: string; readonly found: readonly CrdFinding[] }>();
  /** The last state of each CRD, by its name. */
  private readonly crds = new Map<string, Crd>();
  private readonly jsonTexts = new WeakMap<object, string>();
  /** The YAML of each document, by its JSON. */
  private yamlTexts = new Map<string, string>();
  private ofLastSuccess = new Map<string, string>();

  /** `keepsDocuments` is false for a single run, which would only lose time by writing each document's JSON. */
  constructor(private readonly keepsDocuments = false) {}

  /** Returns the same CRD, made of the objects of its last state wherever it has not changed. */
  withKnownParts(crd: Crd): Crd {
    const previous = this.crds.get(crd.metadata.name);
    const shared = previous ? shareUnchanged(previous, crd) : crd;
    this.crds.set(crd.metadata.name, shared);
    return shared;
  }

  textOf(document: JsonValue, print: (document: JsonValue) => string): string {
    if (!this.keepsDocuments || typeof document !== "object" || document === null) return print(document);
    const json = remembered(this.jsonTexts, document, compactText);
    // The printer gives a chain of many small strings, which each later use would walk again. A copy is in one piece.
    return remembered(this.yamlTexts, json, () => this.ofLastSuccess.get(json) ?? structuredClone(print(document)));
  }

  /** Only what the last runs have made stays, so the memory does not grow with each edit. */
  endRun(hasSucceeded: boolean, models: readonly ResolvedCrd[]): void {
    if (hasSucceeded) this.ofLastSuccess = this.yamlTexts;
    this.yamlTexts = new Map();
    const names = new Set(models.map(({ plural, group }) => `${plural.value}.${group.value}`));
    for (const name of this.crds.keys()) if (!names.has(name)) this.crds.delete(name);
  }
}
