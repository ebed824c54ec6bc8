import type { Command } from "commander";
import { importCrds, type ImportResult } from "../../index.js";
import {
  type Finish,
  newCommand,
  type SeverityFlags,
  withExcludeFlag,
  withReleaseFlag,
  withSettings,
  withSeverityFlags,
} from "../command.js";
import { counted, present, type Presentation } from "../report/present.js";
import { writtenFiles } from "../report/written-files.js";

interface ImportFlags extends SeverityFlags {
  readonly out: string;
  readonly force?: boolean;
}

function summary({ ok, crds, files }: ImportResult): Presentation {
  return ok ? writtenFiles(`${counted(crds.length, "CRD")} imported`, files) : { summary: ["Nothing was written."] };
}

export function importCommand(finish: Finish): Command {
  const command = newCommand(
    "import",
    "turn CRDs into annotated types that generate them again",
    "crdgen import config/crd/bases -o api",
    "kubectl get crd issuers.cert-manager.io -o yaml | crdgen import - -o api",
  )
    .argument("<files...>", "files and folders with CRDs, or - for standard input")
    .requiredOption("-o, --out <folder>", "write the types to <folder>/<group>/<version>/")
    .option("--force", "replace files that exist");
  return withSeverityFlags(withReleaseFlag(withExcludeFlag(command))).action(
    async (files: string[], flags: ImportFlags) => {
      const status = await withSettings(flags, [], async (settings) => {
        const result = await importCrds({ ...settings, files, into: flags.out });
        return present(result, flags, summary(result));
      });
      finish(status);
    },
  );
}
