import { pathToFileURL } from "node:url";
import type { Command } from "commander";
import { PACKAGE_FOLDER } from "../../core/installation.js";
import { join } from "../../core/portable-path.js";
import { guardedFileOf } from "../../emit/crd-file.js";
import { series } from "../../emit/markdown/sentences/words.js";
import type { VerifyResult } from "../../index.js";
import {
  type Finish,
  newCommand,
  type SeverityFlags,
  wholeNumber,
  withSettings,
  withSeverityFlags,
  withSourceFlags,
} from "../command.js";
import { exitOnSignals } from "../interrupt.js";
import { counted, present, type Presentation } from "../report/present.js";
import { withProgress } from "../report/progress.js";
import { ruledOut } from "../report/ruled-out.js";

function secondOpinionLines({ secondOpinion }: NonNullable<VerifyResult["evidence"]>): string[] {
  if (!secondOpinion) return [];
  const { comparedFields, mismatches, notCompared } = secondOpinion;
  const exceptions = mismatches > 0 ? `, apart from ${counted(mismatches, "allowed difference")}` : "";
  const others = notCompared.length > 1 ? ` and ${notCompared.length - 1} more` : "";
  return [
    `tsc agrees on ${counted(comparedFields, "field")}${exceptions}.`,
    ...notCompared.slice(0, 1).map((first) => `It gave no type to compare for ${first}${others}.`),
  ];
}

function movedRunsLine({ movedRuns, varied }: NonNullable<VerifyResult["evidence"]>): string {
  const others = varied.filter((part) => part !== "link").map((part) => part.replace("-", " "));
  const link = varied.includes("link") ? ", and read through a link" : "";
  return `${movedRuns} of them had another ${series(others, "and")}${link}.`;
}

function summary({ ok, files, runs, seed, evidence }: VerifyResult): Presentation {
  if (!ok || !evidence) return {};
  const { flakeRateRuledOut, versionsAlone } = evidence;
  const current = files.filter(({ state }) => state === "current");
  const others = current.filter(({ output, file }) => output !== "crds" || guardedFileOf(file)).length;
  const checked = counted(current.length - others, "CRD") + (others > 0 ? ` and ${counted(others, "other file")}` : "");
  const details = [
    ...(evidence.movedRuns > 0 ? [movedRunsLine(evidence)] : []),
    ...(versionsAlone.length > 0
      ? [`Each version is the same when it is generated alone: ${versionsAlone.join(", ")}.`]
      : []),
    ruledOut(flakeRateRuledOut),
    ...secondOpinionLines(evidence),
  ];
  return {
    summary: [`${checked} up to date, with the same bytes in ${counted(runs, "run")} from seed ${seed}.`],
    details,
  };
}

export function verifyCommand(finish: Finish): Command {
  const command = newCommand(
    "verify",
    "check that the CRD files are current, and the same on every run",
    "crdgen verify api -o config/crd/bases --runs 100",
  );
  withSourceFlags(command)
    .option("--runs <count>", "how many times to generate (default: 5)", wholeNumber(1))
    .option("--seed <seed>", "the first run's seed; each further run takes the next (default: 1)", wholeNumber(0));
  return withSeverityFlags(command).action(async (paths: string[], flags: SeverityFlags) => {
    const status = await withSettings(flags, paths, async (settings) => {
      exitOnSignals();
      const { verify } = await import("../../commands/verify/verify.js");
      const preload = pathToFileURL(join(PACKAGE_FOLDER, "dist", "cli", "preload.js")).href;
      const result = await withProgress((onProgress) => verify({ ...settings, onProgress }, preload));
      return present(result, flags, summary(result));
    });
    finish(status);
  });
}
