// Runs the user's command once, without a shell.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { quote } from "shell-quote";
import { normalizeSpawnCommand } from "tinyexec";
import { DiagnosticError } from "../../core/diagnostic.js";
import { systemReason } from "../files.js";
import { endProcessTree, type StartedProcess, TREE_OPTIONS } from "./process-tree.js";

/** How long a command has to tidy up after SIGTERM, and its pipes to close. */
const GRACE_MS = 1000;
/** How many characters are shown from the end of a failed command's output. */
const MAX_OUTPUT_SHOWN = 16_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The part of an `AbortSignal` that is used. */
export interface FlakeSignal {
  readonly aborted: boolean;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

export interface RunSettings {
  readonly cwd: string;
  readonly timeoutSeconds?: number;
  readonly signal?: FlakeSignal;
}

interface Failure {
  readonly reason: string;
  readonly fix?: string;
}

const INTERRUPTED: Failure = { reason: "was interrupted", fix: "Run it again." };

function withinGrace(event: Promise<unknown>): Promise<unknown> {
  return Promise.race([event, delay(GRACE_MS, undefined, { ref: false })]);
}

/** `reached` resolves when the run times out or is interrupted, unless `cancel` was called first. */
function deadline({ timeoutSeconds, signal }: RunSettings): { reached: Promise<Failure>; cancel: () => void } {
  let cancel = (): void => undefined;
  const reached = new Promise<Failure>((resolve) => {
    const interrupt = (): void => resolve(INTERRUPTED);
    const late = { reason: `timed out after ${timeoutSeconds} s`, fix: "Raise --timeout, or find what it waits for." };
    const timer =
      timeoutSeconds === undefined
        ? undefined
        : setTimeout(resolve, Math.min(timeoutSeconds * 1000, LONGEST_TIMER_MS), late);
    signal?.addEventListener("abort", interrupt);
    if (signal?.aborted) interrupt();
    cancel = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", interrupt);
    };
  });
  return { reached, cancel };
}

async function start(program: string, args: readonly string[], cwd: string): Promise<StartedProcess> {
  try {
    // On Windows a program such as npx is a .cmd file, which only cmd.exe can start.
    const start = normalizeSpawnCommand(program, args, { cwd, ...TREE_OPTIONS, stdio: ["ignore", "pipe", "pipe"] });
    const child = spawn(start.command, start.args, start.options);
    await once(child, "spawn");
    return child as StartedProcess;
  } catch (error) {
    throw new DiagnosticError("command-failed", {
      message: `Cannot start ${quote([program])}: ${systemReason(error)}.`,
      fix: "Check its name and PATH. No shell is used: for pipes, variables or wildcards, write sh -c '...'.",
    });
  }
}

/** Throws if the command fails. In either case, nothing that it started is left running. */
export async function runCommand(
  [program = "", ...args]: readonly string[],
  run: number,
  settings: RunSettings,
): Promise<void> {
  const child = await start(program, args, settings.cwd);
  let output = "";
  const pipes = [child.stdout, child.stderr].filter((pipe) => pipe !== null);
  for (const pipe of pipes)
    pipe.setEncoding("utf8").on("data", (text: string) => (output = (output + text).slice(-MAX_OUTPUT_SHOWN)));
  const closed = once(child, "close");
  const exited = once(child, "exit").then(([status, signal]): Failure | undefined => {
    if (status === 0) return undefined;
    return { reason: signal ? `was killed by ${String(signal)}` : `failed with status ${String(status)}` };
  });

  const { reached, cancel } = deadline(settings);
  const failure = await Promise.race([exited, reached]);
  cancel();
  await endProcessTree(child, () => withinGrace(closed));
  await exited;
  for (const pipe of pipes) pipe.destroy();
  if (!failure) return;
  throw new DiagnosticError("command-failed", {
    message: `In run ${run}, ${quote([program])} ${failure.reason}.`,
    detail: stripVTControlCharacters(output).replace(/\r\n?/g, "\n").trimEnd(),
    fix: failure.fix,
  });
}
