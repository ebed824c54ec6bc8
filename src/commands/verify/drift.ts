// Compares generated text with the files in the output folder.
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { type CrdFile, isGenerated } from "../../emit/crd-file.js";
import type { SourceOptions } from "../generate/options.js";
import type { OutputFolder } from "../generate/output-folder.js";
import { commandLine } from "./command-line.js";
import { showPlace } from "./crd-place.js";
import { compareCrdTexts, type FieldMismatch, showFileDiff } from "./differences.js";

export type FileState = "current" | "changed" | "missing" | "leftover" | "flaky";

function firstDifferentLine(a: string, b: string): number {
  const [linesA, linesB] = [a.split("\n"), b.split("\n")];
  const index = linesA.findIndex((line, each) => line !== linesB[each]);
  return index === -1 ? linesA.length : index + 1;
}

function whereItDiffers([first, ...others]: readonly FieldMismatch[], present: string): string {
  if (first) return `, at ${showPlace(first)}${others.length > 0 ? ` and ${others.length} more` : ""}`;
  if (present.startsWith("\ufeff")) return ": it starts with a byte order mark";
  return isGenerated(present) ? "" : ": it lacks the header";
}

export function compareWithFile(
  folder: OutputFolder,
  { name, text }: CrdFile,
  options: SourceOptions,
  report: DiagnosticReporter,
): FileState {
  const file = folder.shown(name);
  const existing = folder.read(name);
  if (existing?.hasBytesOf(text)) return "current";
  const fix = `Run: ${commandLine("generate", options)}`;
  if (!existing) {
    report("missing-file", { message: `${file} is missing.`, at: { file }, fix });
    return "missing";
  }
  const present = existing.text.replace(/\r\n?/g, "\n");
  if (present === text) {
    const message = `${file} differs only in its line endings, which should be LF.`;
    report("line-endings", { message, at: { file }, fix: `Put "*.yaml text eol=lf" in .gitattributes. ${fix}` });
    return "changed";
  }
  const differences = compareCrdTexts(present, text);
  report("changed-file", {
    message: `${file} (-) differs from what the types generate (+)${whereItDiffers(differences, present)}.`,
    at: { file, line: firstDifferentLine(present, text) },
    path: differences[0]?.path,
    detail: showFileDiff(differences, present, text),
    fix,
  });
  return "changed";
}

export function reportLeftover(
  folder: OutputFolder,
  name: string,
  options: SourceOptions,
  report: DiagnosticReporter,
): void {
  const file = folder.shown(name);
  const fix = `Run: ${commandLine("generate", options, "--prune")}`;
  report("leftover-file", {
    severity: "error",
    message: `${file} was generated for a kind that is gone.`,
    at: { file },
    fix,
  });
}
