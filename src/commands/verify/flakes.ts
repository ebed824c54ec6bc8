// Reports output that depends on something other than the sources.
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { showPath } from "../../core/path.js";
import type { SourceOptions } from "../../project/options.js";
import type { SiblingEffect } from "./alone.js";
import { commandLine } from "./command-line.js";
import { showPlace } from "./crd-place.js";
import { compareCrdTexts, showFileDiff, showMismatches } from "./differences.js";
import type { Diagnosis, FlakeCause } from "./find-cause.js";
import type { Variant } from "./variants.js";

const MAX_VARIANTS_SHOWN = 5;

export interface VerifyFlake {
  readonly file: string;
  readonly cause: FlakeCause;
  /** A single run with this seed shows the flake again. */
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
  { cause, reason, seed }: Diagnosis,
  options: SourceOptions,
  report: DiagnosticReporter,
): VerifyFlake {
  const [usual, odd] = variants;
  const differences = compareCrdTexts(usual.text, odd.text);
  const [first] = differences;
  const counts = variants
    .slice(0, MAX_VARIANTS_SHOWN)
    .map(({ text, seeds }) => `${text === "" ? "none" : "one"} in ${seeds.length} (seed ${seeds[0]})`);
  const listed = [...counts, ...(variants.length > MAX_VARIANTS_SHOWN ? ["and others"] : [])].join(", ");
  const comesAndGoes = usual.text === "" || odd.text === "";
  report("flaky-file", {
    message: `${file} is flaky${first ? ` at ${showPlace(first)}` : ""}: the runs gave ${variants.length} outputs, ${listed}. It depends on ${reason}.`,
    at: { file },
    path: first?.path,
    detail: comesAndGoes ? undefined : showFileDiff(differences, usual.text, odd.text),
    fix: replayAdvice(options, seed),
  });
  return { file, cause, seed, ...(first && { path: showPath(first.path) }) };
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
    message: `${file} depends on the versions generated together: ${showPlace(first)} differs between ${first.version} alone (-) and beside its siblings (+).`,
    at: { file },
    path: first.path,
    detail: showMismatches(differences),
    fix: replayAdvice(options, seed),
  });
  return { file, cause: "siblings", seed, path: showPath(first.path) };
}
