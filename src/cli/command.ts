// What the commands share: their common flags, and how flags and crdgen.yaml become options.
import { Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_RELEASE, EXPECTED_RELEASE, parseRelease } from "../core/release.js";
import { verdict } from "../core/verdict.js";
import { type Config, loadConfig } from "../host/config/config.js";
import { DEFAULT_OUT, DEFAULT_PATHS } from "../project/options.js";
import { FORMATS, type OutputFlags, present } from "./report/present.js";

/** A command calls this with its exit status. */
export type Finish = (status: number) => void;

export interface SeverityFlags extends OutputFlags {
  readonly allow?: readonly string[];
  readonly strict?: boolean;
  readonly config?: string;
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text)) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} up.`);
  };
}

export function newCommand(name: string, description: string, ...examples: string[]): Command {
  const lines = examples.map((example) => `  ${example}`).join("\n");
  return new Command(name)
    .description(description)
    .addHelpText("after", `\n${examples.length > 1 ? "Examples" : "Example"}:\n${lines}`);
}

export function withConfigFlag(command: Command): Command {
  return command.option("--config <file>", "the settings, whose paths are relative to it (default: crdgen.yaml)");
}

export function withSeverityFlags(command: Command): Command {
  return withConfigFlag(command)
    .option("--allow <code>", "silence a diagnostic (repeatable)", (code, codes: string[] = []) => [...codes, code])
    .option("--strict", "fail on warnings")
    .option("--no-strict", "do not fail on warnings, even if crdgen.yaml sets strict")
    .option("--verbose", "print details, and each diagnostic that repeats")
    .addOption(new Option("--format <form>", "the output format").choices(FORMATS).default("text"));
}

export function withExcludeFlag(command: Command): Command {
  const add = (glob: string, globs: string[] = []): string[] => [...globs, glob];
  return command.option("--exclude <glob>", "ignore these YAML and JSON files and folders (repeatable)", add);
}

function release(text: string): string {
  if (parseRelease(text)) return text;
  throw new InvalidArgumentError(`It must be ${EXPECTED_RELEASE}.`);
}

export function withReleaseFlag(
  command: Command,
  help = `the release of Kubernetes to check against (default: ${DEFAULT_RELEASE})`,
): Command {
  return command.option("--kubernetes <release>", help, release);
}

export function withSourceFlags(command: Command): Command {
  return withReleaseFlag(command)
    .argument("[paths...]", `source files and folders (default: ${DEFAULT_PATHS.join(" ")})`)
    .option("-o, --out <folder>", `the folder of the CRD files (default: ${DEFAULT_OUT})`)
    .option("--max-description-length <bytes>", "cut descriptions to this length; 0 drops them", wholeNumber(0))
    .option("--header-file <file>", "text to put above the header of each file");
}

export interface ConnectionFlags extends SeverityFlags {
  readonly timeout?: number;
}

export function withConnectionFlags(command: Command): Command {
  return command
    .option("--kubeconfig <file>", "the kubeconfig (default: KUBECONFIG, else ~/.kube/config)")
    .option("--context <name>", "the context (default: the current one)")
    .option(
      "--timeout <seconds>",
      "how long to wait for each answer, and for the server to take up a CRD (default: 30)",
      wholeNumber(1),
    );
}

/** Flags win over the file, except that `--allow` adds to its list. */
export function mergeSettings<Flags extends SeverityFlags>(
  config: Config,
  flags: Flags,
  paths: readonly string[],
): Config & Flags {
  const allow = [...new Set([...(config.allow ?? []), ...(flags.allow ?? [])])];
  return { ...config, ...flags, allow, ...(paths.length > 0 && { paths }) };
}

/** Runs a job with the settings of crdgen.yaml and the flags. */
export async function withSettings<Flags extends SeverityFlags>(
  flags: Flags,
  paths: readonly string[],
  job: (settings: Config & Flags) => Promise<number>,
): Promise<number> {
  const { config, diagnostics } = await loadConfig(".", flags.config);
  if (diagnostics.length > 0) return present(verdict(diagnostics, "aborted"), flags);
  return job(mergeSettings(config, flags, paths));
}
