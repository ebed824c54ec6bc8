import { Option, type Command } from "commander";
import { generate, type GenerateResult } from "../../index.js";
import {
  newCommand,
  withJudgingFlags,
  withSettings,
  withSourceFlags,
  type Finish,
  type JudgingFlags,
} from "../command.js";
import { counted, present } from "../report/present.js";

interface GenerateFlags extends JudgingFlags {
  readonly prune?: boolean;
  readonly stdout?: boolean;
}

function summary({ ok, crds, files }: GenerateResult): string[] {
  if (!ok) return ["Nothing was written."];
  const changes = files.filter(({ action }) => action !== "unchanged");
  const total = `${counted(crds.length, "CRD")}, ${changes.length === 0 ? "no file" : counted(changes.length, "file")} changed.`;
  return [...changes.map(({ action, file }) => `${action} ${file}`), total];
}

export function generateCommand(finish: Finish): Command {
  const command = newCommand(
    "generate",
    "turn annotated types into CRD files",
    "crdgen generate api -o config/crd/bases",
    "crdgen generate --stdout | kubectl apply --server-side -f -",
  );
  withSourceFlags(command)
    .option("--prune", "remove generated files whose kind is gone")
    .addOption(new Option("--stdout", "print the CRDs, and write no file").conflicts("prune"));
  return withJudgingFlags(command).action(async (paths: string[], flags: GenerateFlags) => {
    const status = await withSettings(flags, paths, async (settings) => {
      const result = await generate({ ...settings, write: !flags.stdout });
      const { crds, ...rest } = result;
      if (!flags.stdout) return present(rest, flags.format, { summary: summary(result) });
      const texts = crds.map(({ name, text }) => ({ name, text }));
      return present({ ...rest, crds: texts }, flags.format, { output: texts.map(({ text }) => text).join("") });
    });
    finish(status);
  });
}
