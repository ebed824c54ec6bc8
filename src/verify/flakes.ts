// Compares the runs with each other.
import type { CrdFile } from "../emit/crd-file.js";
import type { SourceOptions } from "../generate/options.js";
import type { Report } from "../model/diagnostic.js";
import { commandLine } from "./commands.js";
import { differencesBetween, placeOf, showDifferences } from "./differences.js";

/** For each file, each text that it has had and the seeds that gave it. A run without the file counts as "". */
export class Outputs {
  private readonly seedsByText = new Map<string, Map<string, number[]>>();
  private readonly seeds: number[] = [];

  add(seed: number, files: readonly CrdFile[]): void {
    const texts = new Map(files.map(({ name, text }) => [name, text]));
    for (const name of new Set([...this.seedsByText.keys(), ...texts.keys()])) {
      const variants = this.seedsByText.get(name) ?? new Map(this.seeds.length > 0 ? [["", [...this.seeds]]] : []);
      const text = texts.get(name) ?? "";
      this.seedsByText.set(name, variants.set(text, [...(variants.get(text) ?? []), seed]));
    }
    this.seeds.push(seed);
  }

  names(): string[] {
    return [...this.seedsByText.keys()];
  }

  /** The most frequent first. */
  variantsOf(name: string): Variant[] {
    const variants = [...(this.seedsByText.get(name) ?? [])].map(([text, seeds]) => ({ text, seeds }));
    return variants.sort((a, b) => b.seeds.length - a.seeds.length);
  }
}

export interface Variant {
  readonly text: string;
  readonly seeds: readonly number[];
}

export function reportFlake(
  file: string,
  [usual, odd, ...others]: readonly [Variant, Variant, ...Variant[]],
  options: SourceOptions,
  report: Report,
): void {
  const differences = differencesBetween(usual.text, odd.text);
  const [first] = differences;
  const counts = [usual, odd, ...others].map(
    ({ text, seeds }) => `${text === "" ? "none" : "one"} in ${seeds.length} (seed ${seeds[0]})`,
  );
  const comesAndGoes = usual.text === "" || odd.text === "";
  report("flaky-file", {
    message: `${file} is flaky${first ? ` at ${placeOf(first)}` : ""}: the runs gave ${counts.length} outputs, ${counts.join(", ")}.`,
    at: { file },
    path: first?.path,
    detail: comesAndGoes ? undefined : showDifferences(differences, usual.text, odd.text),
    fix: `The generator is at fault, not the file. Replay the odd run with: ${commandLine("verify", options, "--runs", "1", "--seed", String(odd.seeds[0]))}`,
  });
}
