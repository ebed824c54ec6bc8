import type { Command } from "commander";
import { lint, type LintResult } from "../../index.js";
import { DEFAULT_PATHS } from "../../project/options.js";
import {
  type Finish,
  newCommand,
  type SeverityFlags,
  withExcludeFlag,
  withReleaseFlag,
  withSettings,
  withSeverityFlags,
} from "../command.js";
import { counted, present } from "../report/present.js";

interface LintFlags extends SeverityFlags {
  readonly since?: string;
}

function summary({ outcome, crds, diagnostics, oldFindings }: LintResult, since: string | undefined): string[] {
  if (outcome === "aborted") return [];
  const linted = `${counted(crds.length, "CRD")} linted`;
  const findings = diagnostics.filter(({ code }) => code !== "newer-release").length;
  if (since === undefined) return [`${linted}: ${counted(findings, "finding")}.`];
  return [`${linted}: ${counted(findings, "new finding")}, and ${oldFindings} that ${since} has too.`];
}

export function lintCommand(finish: Finish): Command {
  const command = newCommand(
    "lint",
    "warn where types or CRDs depart from Kubernetes' API conventions",
    "crdgen lint",
    "crdgen lint config/crd/bases --since git:origin/main:config/crd/bases --strict",
  )
    .argument("[paths...]", `sources or CRD files, or - for standard input (default: ${DEFAULT_PATHS.join(" ")})`)
    .option("--since <old>", "show only what this earlier state lacks: a file, a folder, git:REF:PATH or -");
  return withSeverityFlags(withReleaseFlag(withExcludeFlag(command))).action(
    async (paths: string[], flags: LintFlags) => {
      const status = await withSettings(flags, paths, async (settings) => {
        const result = await lint(settings);
        return present(result, flags, { summary: [...result.notes, ...summary(result, flags.since)] });
      });
      finish(status);
    },
  );
}
