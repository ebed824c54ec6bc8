// The one place that prints a result.
import { isatty } from "node:tty";
import type { Outcome, Verdict } from "../../core/verdict.js";
import { annotations } from "./github.js";
import { printable } from "./printable.js";
import { write } from "./write.js";

export const FORMATS = ["text", "json", "github"] as const;

export type Format = (typeof FORMATS)[number];

const EXIT_STATUS: Readonly<Record<Outcome, number>> = { passed: 0, failed: 1, aborted: 2 };

export interface Presentation {
  /** Lines that say how it went: on stdout after a pass, and on stderr otherwise. */
  readonly summary?: readonly string[];
  /** The command's main output, such as YAML. If there is one, all else goes to stderr. */
  readonly output?: string;
  /** The groups whose resources a code frame may show, since none of their kinds has a password. */
  readonly openGroups?: readonly string[];
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function passedOverLines(files: readonly string[]): string[] {
  return files.length > 0
    ? [`${counted(files.length, "file")} passed over, as excluded, generated or input to kustomize.`]
    : [];
}

function tally({ diagnostics }: Verdict): string[] {
  const counts = (["error", "warning"] as const).flatMap((severity) => {
    const count = diagnostics.filter((each) => each.severity === severity).length;
    return count > 0 ? [counted(count, severity)] : [];
  });
  return counts.length > 0 ? [`${counts.join(", ")}.`] : [];
}

const asLines = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");

/** Prints a result, and gives the exit status. In JSON form every field of `result` is printed, and nothing else. */
export async function present<Result extends Verdict>(
  result: Result,
  format: Format,
  { summary = [], output, openGroups }: Presentation = {},
): Promise<number> {
  if (format === "json") {
    await write(process.stdout, `${JSON.stringify(result, null, 2)}\n`);
    return EXIT_STATUS[result.outcome];
  }
  const notices = output === undefined ? process.stdout : process.stderr;
  if (format === "github") await write(notices, asLines(annotations(result.diagnostics)));
  else if (result.diagnostics.length > 0) {
    const { renderDiagnostics } = await import("./text.js");
    const colour = isatty(process.stderr.fd) && process.stderr.hasColors();
    await write(process.stderr, renderDiagnostics(result.diagnostics, colour, openGroups) + asLines(tally(result)));
  }
  if (output !== undefined) await write(process.stdout, output);
  await write(result.ok ? notices : process.stderr, asLines(summary.map(printable)));
  return EXIT_STATUS[result.outcome];
}
