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
import { counted, present } from "../report/present.js";

interface ImportFlags extends SeverityFlags {
  readonly out: string;
  readonly force?: boolean;
}

function summary({ ok, crds, files }: ImportResult): string[] {
  if (!ok) return ["Nothing was written."];
  const changes = files.filter(({ action }) => action !== "unchanged");
  const total = `${counted(crds.length, "CRD")} imported, ${counted(changes.length, "file")} written.`;
  return [...changes.map(({ action, file }) => `${action} ${file}`), total];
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
        return present(result, flags.format, { summary: summary(result) });
      });
      finish(status);
    },
  );
}
