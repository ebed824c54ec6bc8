// Reports output that depends on something other than the sources.
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import type { SourceOptions } from "../generate/options.js";
import type { SiblingEffect } from "./alone.js";
import type { Blame, FlakeCause } from "./blame.js";
import { commandLine } from "./commands.js";
import { differencesBetween, placeOf, showDifferences } from "./differences.js";
import type { Variant } from "./outputs.js";

const MOST_VARIANTS = 5;

export interface VerifyFlake {
  readonly file: string;
  readonly cause: FlakeCause;
  /** With one run, this seed shows it again. */
  readonly seed: number;
  /** The first field that differs. */
  readonly path?: string;
}

function replayAdvice(options: SourceOptions, seed: number): string {
  const command = commandLine("verify", options, "--runs", "1", "--seed", String(seed));
  return `The generator is at fault, not the file. Replay the odd run with: ${command}`;
}

export function reportFlake(
  file: string,
  variants: readonly [Variant, Variant, ...Variant[]],
  { cause, reason, seed }: Blame,
  options: SourceOptions,
  report: DiagnosticReporter,
): VerifyFlake {
  const [usual, odd] = variants;
  const differences = differencesBetween(usual.text, odd.text);
  const [first] = differences;
  const counts = variants
    .slice(0, MOST_VARIANTS)
    .map(({ text, seeds }) => `${text === "" ? "none" : "one"} in ${seeds.length} (seed ${seeds[0]})`);
  const listed = [...counts, ...(variants.length > MOST_VARIANTS ? ["and others"] : [])].join(", ");
  const comesAndGoes = usual.text === "" || odd.text === "";
  report("flaky-file", {
    message: `${file} is flaky${first ? ` at ${placeOf(first)}` : ""}: the runs gave ${variants.length} outputs, ${listed}. It depends on ${reason}.`,
    at: { file },
    path: first?.path,
    detail: comesAndGoes ? undefined : showDifferences(differences, usual.text, odd.text),
    fix: replayAdvice(options, seed),
  });
  return { file, cause, seed, ...(first && { path: first.path }) };
}

export function reportSiblingEffect(
  file: string,
  { differences }: SiblingEffect,
  seed: number,
  options: SourceOptions,
  report: DiagnosticReporter,
): VerifyFlake {
  const [first] = differences;
  report("flaky-file", {
    message: `${file} depends on the versions generated together: ${placeOf(first)} differs between ${first.version} alone (-) and beside its siblings (+).`,
    at: { file },
    path: first.path,
    detail: showDifferences(differences, "", ""),
    fix: replayAdvice(options, seed),
  });
  return { file, cause: "siblings", seed, path: first.path };
}
