import { type Command, Option } from "commander";
import type { Settings } from "../../commands/watch/watch.js";
import { CONFIG_FILE } from "../../host/config/config.js";
import { type GenerateOptions, type GenerateResult, loadConfig } from "../../index.js";
import {
  type Finish,
  mergeSettings,
  newCommand,
  type SeverityFlags,
  withSettings,
  withSeverityFlags,
  withSourceFlags,
} from "../command.js";
import { interruptible } from "../interrupt.js";
import { counted, type OutputFlags, present } from "../report/present.js";
import { writtenFiles } from "../report/written-files.js";

interface GenerateFlags extends SeverityFlags {
  readonly prune?: boolean;
  readonly stdout?: boolean;
  readonly watch?: boolean;
}

function presentFiles(result: GenerateResult, flags: OutputFlags, ...closing: string[]): Promise<number> {
  const { ok, outcome, diagnostics, crds, files } = result;
  const { summary = [], details } = ok
    ? writtenFiles(counted(crds.length, "CRD"), files)
    : { summary: ["Nothing was written."] };
  return present({ ok, outcome, diagnostics, files }, flags, { summary, details, closing });
}

async function generateOnce(settings: GenerateOptions & GenerateFlags): Promise<number> {
  const { generate } = await import("../../commands/generate/generate.js");
  const result = await generate(settings.stdout ? { ...settings, outputs: undefined, write: false } : settings);
  if (!settings.stdout) return presentFiles(result, settings);
  const crds = result.crds.map(({ name, text }) => ({ name, text }));
  return present({ ...result, crds }, settings, {
    output: [...crds, ...result.guards].map(({ text }) => text).join(""),
  });
}

async function generateOnChange(paths: readonly string[], flags: GenerateFlags, signal: AbortSignal): Promise<number> {
  const { watch } = await import("../../commands/watch/watch.js");
  const loadSettings = async (): Promise<Settings> => {
    const { config, diagnostics } = await loadConfig(".", flags.config);
    return { options: mergeSettings(config, flags, paths), diagnostics };
  };
  let status = 0;
  for await (const result of watch({ settingsFile: flags.config ?? CONFIG_FILE, loadSettings, signal }))
    status = await presentFiles(result, flags, "Watching for changes.");
  return status;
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
    .option("--watch", "generate again whenever a source or a setting changes")
    .addOption(
      new Option("--stdout", "print the CRDs and their guards, and write no file").conflicts(["prune", "watch"]),
    );
  return withSeverityFlags(command).action(async (paths: string[], flags: GenerateFlags) => {
    const status = flags.watch
      ? await interruptible((signal) => generateOnChange(paths, flags, signal))
      : await withSettings(flags, paths, generateOnce);
    finish(status);
  });
}
