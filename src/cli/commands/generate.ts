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
import { counted, type Format, present } from "../report/present.js";

interface GenerateFlags extends SeverityFlags {
  readonly prune?: boolean;
  readonly stdout?: boolean;
  readonly watch?: boolean;
}

function summary({ ok, crds, files }: GenerateResult): string[] {
  if (!ok) return ["Nothing was written."];
  const changes = files.filter(({ action }) => action !== "unchanged");
  const total = `${counted(crds.length, "CRD")}, ${changes.length === 0 ? "no file" : counted(changes.length, "file")} changed.`;
  return [...changes.map(({ action, file }) => `${action} ${file}`), total];
}

function presentFiles(result: GenerateResult, format: Format, ...closing: string[]): Promise<number> {
  const { ok, outcome, diagnostics, files } = result;
  return present({ ok, outcome, diagnostics, files }, format, {
    summary: [...summary(result), ...closing],
  });
}

async function generateOnce(settings: GenerateOptions & GenerateFlags): Promise<number> {
  const { generate } = await import("../../commands/generate/generate.js");
  const result = await generate(settings.stdout ? { ...settings, outputs: undefined, write: false } : settings);
  if (!settings.stdout) return presentFiles(result, settings.format);
  const crds = result.crds.map(({ name, text }) => ({ name, text }));
  return present({ ...result, crds }, settings.format, {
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
    status = await presentFiles(result, flags.format, "Watching for changes.");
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
