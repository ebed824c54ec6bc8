import type { Command } from "commander";
import { check, type CheckResult } from "../../index.js";
import { DEFAULT_OUT } from "../../project/options.js";
import {
  type Finish,
  newCommand,
  type SeverityFlags,
  withExcludeFlag,
  withReleaseFlag,
  withSettings,
  withSeverityFlags,
} from "../command.js";
import { counted, ignoredFileLines, present } from "../report/present.js";

interface CheckFlags extends SeverityFlags {
  readonly exclude?: readonly string[];
}

function summary({ crds }: CheckResult): string[] {
  const failed = crds.filter(({ ok }) => !ok).length;
  if (crds.length === 0) return [];
  return [`${counted(crds.length, "CRD")} checked, ${failed === 0 ? "none" : failed} failed.`];
}

export function checkCommand(finish: Finish): Command {
  const command = newCommand(
    "check",
    "say whether the API server would accept these CRDs",
    "crdgen check config/crd/bases",
    "helm template chart --include-crds | crdgen check -",
  ).argument("[files...]", `CRD files and folders, or - for standard input (default: ${DEFAULT_OUT})`);
  return withSeverityFlags(withReleaseFlag(withExcludeFlag(command))).action(
    async (files: string[], flags: CheckFlags) => {
      const status = await withSettings(flags, [], async (settings) => {
        const result = await check({ ...settings, files: files.length > 0 ? files : undefined });
        return present(result, flags, { summary: summary(result), details: ignoredFileLines(result.passedOver) });
      });
      finish(status);
    },
  );
}
