import type { Command } from "commander";
import { explain, type ExplainResult } from "../../index.js";
import { DEFAULT_PATHS } from "../../project/options.js";
import {
  type Finish,
  newCommand,
  type SeverityFlags,
  withReleaseFlag,
  withSettings,
  withSeverityFlags,
} from "../command.js";
import { present } from "../report/present.js";

/** JSON readers round a number past 2^53, so its digits are given as text. */
function withoutBigints(result: ExplainResult): ExplainResult {
  const text = JSON.stringify(result, (_key, value: unknown) => (typeof value === "bigint" ? String(value) : value));
  return JSON.parse(text) as ExplainResult;
}

export function explainCommand(finish: Finish): Command {
  const command = newCommand(
    "explain",
    "show each value of a kind or field, the line that set it, and what it overrode",
    "crdgen explain Machine",
    "crdgen explain Machine/v1beta1.spec.bootstrapRef",
  )
    .argument("<target>", "KIND[/VERSION][.PATH], or FILE:LINE[:COLUMN]")
    .argument("[paths...]", `source files and folders (default: ${DEFAULT_PATHS.join(" ")})`)
    .option("--group <group>", "which group, if several have the kind");
  withSeverityFlags(withReleaseFlag(command));
  // This command shows no warnings, so --strict and --no-strict have no effect and are left out of its help.
  for (const option of command.options) option.hideHelp(option.attributeName() === "strict");
  return command.action(async (target: string, paths: string[], flags: SeverityFlags) => {
    const status = await withSettings(flags, paths, async (settings) => {
      const result = await explain({ ...settings, target });
      if (flags.format === "json") return present(withoutBigints(result), flags);
      const { renderExplanation } = await import("../report/explanation.js");
      return present(result, flags, { output: renderExplanation(result.kinds) });
    });
    finish(status);
  });
}
