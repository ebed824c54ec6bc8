import { Command, CommanderError } from "commander";
import { diagnostic, DiagnosticError } from "../core/diagnostic.js";
import { verdict } from "../core/verdict.js";
import { packageVersion } from "../host/package.js";
import type { Finish } from "./command.js";
import { applyCommand } from "./commands/apply.js";
import { checkCommand } from "./commands/check.js";
import { diffCommand } from "./commands/diff.js";
import { docsCommand } from "./commands/docs.js";
import { explainCommand } from "./commands/explain.js";
import { flakeCommand } from "./commands/flake.js";
import { generateCommand } from "./commands/generate.js";
import { importCommand } from "./commands/import.js";
import { initCommand } from "./commands/init.js";
import { lintCommand } from "./commands/lint.js";
import { lspCommand } from "./commands/lsp.js";
import { migrateCommand } from "./commands/migrate.js";
import { validateCommand } from "./commands/validate.js";
import { verifyCommand } from "./commands/verify.js";
import { type Format, FORMATS, present } from "./report/present.js";
import { isClosedPipe, write } from "./report/write.js";

const COMMANDS: readonly ((finish: Finish) => Command)[] = [
  initCommand,
  generateCommand,
  verifyCommand,
  flakeCommand,
  explainCommand,
  checkCommand,
  validateCommand,
  diffCommand,
  lintCommand,
  importCommand,
  applyCommand,
  migrateCommand,
  docsCommand,
  lspCommand,
];

/** Finds `--format` in the raw arguments, for a failure that comes before they are parsed. */
function formatIn(args: readonly string[]): Format {
  const words = args.join(" ").replaceAll("--format=", "--format ");
  return FORMATS.find((format) => words.includes(`--format ${format}`)) ?? "text";
}

function fail(args: readonly string[], error: unknown): Promise<number> {
  const reason = error instanceof Error ? error.message : String(error);
  const [command] = args.filter((word) => COMMANDS.some((create) => create(() => undefined).name() === word));
  const [message = "", ...hint] = reason.replace(/^error: /, "").split("\n");
  const failure =
    error instanceof CommanderError
      ? diagnostic("usage", {
          message,
          fix: hint.join(" ").replace(/^\((.*)\)$/, "$1") || `Run crdgen ${command ? `${command} ` : ""}--help.`,
        })
      : diagnostic("internal-error", {
          message: reason,
          detail: process.env.CRDGEN_DEBUG && error instanceof Error ? error.stack : undefined,
        });
  return present(verdict([failure], "aborted"), { format: formatIn(args) });
}

const isFailedWrite = (error: unknown): error is DiagnosticError =>
  error instanceof DiagnosticError && error.diagnostic.code === "write-failed";

async function run(args: readonly string[]): Promise<number> {
  let status = 0;
  const finish: Finish = (code) => (status = code);
  const help = { out: "", error: "" };
  const program = new Command("crdgen")
    .description("Kubernetes CRDs from annotated TypeScript types, with the same bytes on every run.")
    .version(packageVersion())
    .exitOverride()
    .configureOutput({
      outputError: () => undefined,
      writeOut: (text) => (help.out += text),
      writeErr: (text) => (help.error += text),
    });
  for (const create of COMMANDS) program.addCommand(create(finish).copyInheritedSettings(program));
  try {
    await program.parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    if (isFailedWrite(error)) throw error;
    const isHelp = error instanceof CommanderError && (error.exitCode === 0 || error.code === "commander.help");
    if (!isHelp) return fail(args, error);
    await write(process.stdout, help.out);
    await write(process.stderr, help.error);
    return error.exitCode === 0 ? 0 : 2;
  }
}

/** Runs a command line, and gives the exit status. */
export async function main(args: readonly string[]): Promise<number> {
  // Without a listener, a failed write would end the process with a stack trace. Progress is written without waiting.
  const broken = new Set<unknown>();
  for (const stream of [process.stdout, process.stderr])
    stream.on("error", (error) => isClosedPipe(error) || broken.add(stream));
  try {
    const status = await run(args);
    return broken.size > 0 ? 2 : status;
  } catch (error) {
    if (!isFailedWrite(error)) throw error;
    // The text form goes to standard error. If that fails too, only the exit status shows the error.
    return present(verdict([error.diagnostic], "aborted"), { format: "text" }).catch(() => 2);
  }
}
