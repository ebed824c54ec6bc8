// Compares generated text with the files in the output folders.
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { isGenerated } from "../../core/generated-header.js";
import { extname } from "../../core/portable-path.js";
import type { SourceOptions } from "../../project/options.js";
import { type FileOfOutput, leftoverMessage, type PresentFile } from "../../project/output-folders.js";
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
  { file, output }: FileOfOutput,
  existing: PresentFile | undefined,
  text: string,
  options: SourceOptions,
  report: DiagnosticReporter,
): FileState {
  if (existing && Buffer.from(text).equals(existing.bytes)) return "current";
  const fix = `Run: ${commandLine("generate", options)}`;
  if (!existing) {
    report("missing-file", { message: `${file} is missing.`, at: { file }, fix });
    return "missing";
  }
  const present = existing.text.replace(/\r\n?/g, "\n");
  if (present === text) {
    const message = `${file} differs only in its line endings, which should be LF.`;
    report("line-endings", {
      message,
      at: { file },
      fix: `Put "*${extname(file)} text eol=lf" in .gitattributes. ${fix}`,
    });
    return "changed";
  }
  const differences = compareCrdTexts(present, text);
  report("changed-file", {
    message: `${file} (-) differs from what ${output !== "crds" ? `outputs.${output} generates` : "the types generate"} (+)${whereItDiffers(differences, present)}.`,
    at: { file, line: firstDifferentLine(present, text) },
    path: differences[0]?.path,
    detail: showFileDiff(differences, present, text),
    fix,
  });
  return "changed";
}

export function reportLeftover(leftover: FileOfOutput, options: SourceOptions, report: DiagnosticReporter): void {
  const { file } = leftover;
  const fix = `Run: ${commandLine("generate", options, "--prune")}`;
  report("leftover-file", {
    severity: "error",
    message: leftoverMessage(leftover),
    at: { file },
    fix,
  });
}
