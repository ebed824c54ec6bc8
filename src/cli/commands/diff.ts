import type { Command } from "commander";
import { diff, type DiffResult } from "../../index.js";
import {
  type Finish,
  newCommand,
  type SeverityFlags,
  withExcludeFlag,
  withReleaseFlag,
  withSettings,
  withSeverityFlags,
} from "../command.js";
import { type Format, FORMATS, present, type Presentation } from "../report/present.js";
import { printable } from "../report/printable.js";

interface DiffFlags extends Omit<SeverityFlags, "format"> {
  readonly format: Format | "markdown";
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
}

async function presentation(result: DiffResult, format: DiffFlags["format"]): Promise<Presentation> {
  if (format === "markdown") {
    const { changesInMarkdown } = await import("../report/changes-markdown.js");
    return { output: changesInMarkdown(result) };
  }
  if (result.outcome === "aborted") return {};
  const { changeTally, listChanges } = await import("../report/changes.js");
  const tally = changeTally(result.changes);
  const summary = [...result.notes, tally];
  if (format !== "text") return { summary };
  return { output: listChanges(result.changes) + summary.map((line) => `${printable(line)}\n`).join("") };
}

export function diffCommand(finish: Finish): Command {
  const command = newCommand(
    "diff",
    "list the changes between two states of an API, and fail on those that break it",
    "crdgen diff git:origin/main...HEAD:api api",
    "crdgen diff git:v1.2.0:config/crd/bases config/crd/bases --format markdown",
    "crdgen diff git:v1.2.0:api api --baseline api-changes.yaml --update-baseline",
  )
    .argument("<old>", "the old state, as CRD files or sources: a file, a folder, git:REF:PATH or -")
    .argument("<new>", "the new state, in any of the same forms")
    .option("--baseline <file>", "accept exactly the changes that this file lists")
    .option("--update-baseline", "write today's breaking and risky changes to that file");
  const formatFlag = withSeverityFlags(withReleaseFlag(withExcludeFlag(command))).options.find(
    (option) => option.name() === "format",
  );
  formatFlag?.choices([...FORMATS, "markdown"]);
  return command.action(async (before: string, after: string, flags: DiffFlags) => {
    const format = flags.format === "markdown" ? "text" : flags.format;
    const status = await withSettings({ ...flags, format }, [], async (settings) => {
      const result = await diff({ ...settings, old: before, new: after });
      const { foldedDiagnostics } = await import("../report/changes-shared.js");
      const shown = format === "json" ? result : { ...result, diagnostics: foldedDiagnostics(result) };
      return present(shown, settings, await presentation(result, flags.format));
    });
    finish(status);
  });
}
