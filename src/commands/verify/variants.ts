import { compareText } from "../../core/order.js";
import type { CrdFile } from "../../emit/crd-file.js";

export interface Variant {
  /** Empty for runs that did not give the file. */
  readonly text: string;
  /** Lowest first. */
  readonly seeds: readonly [number, ...number[]];
}

const isNonEmpty = (seeds: number[]): seeds is [number, ...number[]] => seeds.length > 0;

/** Records which seeds gave which text for each file. Runs may be added in any order. */
export class VariantLog {
  private readonly seedsByText = new Map<string, Map<string, number[]>>();
  private readonly seeds: number[] = [];

  get runs(): number {
    return this.seeds.length;
  }

  add(seed: number, files: readonly CrdFile[]): void {
    this.seeds.push(seed);
    for (const { name, text } of files) {
      const variants = this.seedsByText.get(name) ?? new Map<string, number[]>();
      const seeds = variants.get(text) ?? [];
      seeds.push(seed);
      this.seedsByText.set(name, variants.set(text, seeds));
    }
  }

  names(): string[] {
    return [...this.seedsByText.keys()].sort(compareText);
  }

  /** The most frequent first. */
  variantsOf(name: string): Variant[] {
    const given = [...(this.seedsByText.get(name) ?? [])];
    const withFile = new Set(given.flatMap(([, seeds]) => seeds));
    given.push(["", this.seeds.filter((seed) => !withFile.has(seed))]);
    return given
      .flatMap(([text, seeds]) => (isNonEmpty(seeds) ? [{ text, seeds: seeds.sort((a, b) => a - b) }] : []))
      .sort((a, b) => b.seeds.length - a.seeds.length || a.seeds[0] - b.seeds[0]);
  }
}
