import { type Command, InvalidArgumentError } from "commander";
import { flake, type FlakeResult } from "../../index.js";
import { DEFAULT_OUT } from "../../project/options.js";
import {
  type Finish,
  newCommand,
  type SeverityFlags,
  wholeNumber,
  withSettings,
  withSeverityFlags,
} from "../command.js";
import { interruptible } from "../interrupt.js";
import { counted, present } from "../report/present.js";
import { withProgress } from "../report/progress.js";
import { ruledOut } from "../report/ruled-out.js";

interface FlakeFlags extends SeverityFlags {
  readonly timeout?: number;
}

const SECONDS_IN: Readonly<Record<string, number>> = { ms: 0.001, s: 1, m: 60, h: 3600 };
const MAX_OUTPUTS_LISTED = 10;

function seconds(text: string): number {
  const [, amount, unit = "s"] = /^(\d*\.?\d+)(ms|s|m|h)?$/.exec(text) ?? [];
  const total = Number(amount) * (SECONDS_IN[unit] ?? 1);
  if (total > 0) return total;
  throw new InvalidArgumentError("It must be a time, such as 30, 30s or 5m.");
}

function summary({ outcome, runs, idleRuns, outputs, flakeRateRuledOut }: FlakeResult): string[] {
  if (outcome === "aborted") return [];
  const listed = outputs
    .slice(0, MAX_OUTPUTS_LISTED)
    .map(
      ({ runs, firstRun, kept }) =>
        `  ${counted(runs, "run")}, first in run ${firstRun}${kept ? `, kept in ${kept}` : ""}`,
    );
  if (outputs.length > 1) {
    const more = outputs.length - listed.length;
    return [
      `${runs} runs gave ${outputs.length} different outputs:`,
      ...listed,
      ...(more > 0 ? [`  and ${more} more`] : []),
    ];
  }
  const kept = outputs[0]?.kept;
  return [
    `${runs} runs gave the same output${kept ? `, kept in ${kept}` : ""}.${flakeRateRuledOut === undefined ? " That is too few to rule out a flake." : ""}`,
    ...(idleRuns > 0
      ? [`${idleRuns} of them wrote no file, and do not count, since the command may have skipped its work.`]
      : []),
  ];
}

export function flakeCommand(finish: Finish): Command {
  const command = newCommand(
    "flake",
    "run any generator several times, and report what varies in its output",
    "crdgen flake --runs 50 -- controller-gen crd paths=./api/... output:crd:dir={out}",
    "crdgen flake --runs 20 -o config/crd/bases -- make generate",
  )
    .usage("[options] -- <command...>")
    .argument("<command...>", "run without a shell; {out} becomes a fresh folder for each run")
    .option("--runs <count>", "how many times to run it (default: 10)", wholeNumber(2))
    .option("-o, --out <folder>", `the folder to read after each run, without {out} (default: ${DEFAULT_OUT})`)
    .option("--timeout <seconds>", "end a run that takes longer, and fail", seconds)
    .option("--fail-fast", "stop at the first run that differs")
    .option("--keep <folder>", "save one copy of each distinct output there");
  return withSeverityFlags(command).action(async (words: string[], flags: FlakeFlags) => {
    const status = await withSettings(flags, [], (settings) =>
      interruptible(async (signal) => {
        const options = { ...settings, command: words, timeoutSeconds: flags.timeout, signal };
        const result = await withProgress((onProgress) => flake({ ...options, onProgress }));
        const details = result.flakeRateRuledOut === undefined ? [] : [ruledOut(result.flakeRateRuledOut)];
        return present(result, flags, { summary: summary(result), details });
      }),
    );
    finish(status);
  });
}
