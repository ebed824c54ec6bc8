// Starts a worker process for a batch of runs, and passes its results to a listener.
import { type ChildProcess, fork } from "node:child_process";
import { DiagnosticError } from "../../core/diagnostic.js";
import { PACKAGE_FOLDER } from "../../core/installation.js";
import { join, resolve } from "../../core/portable-path.js";
import type { CrdFile } from "../../emit/crd-file.js";
import { mapPaths } from "../../host/config/setting-paths.js";
import { systemReason } from "../../host/files.js";
import { DEFAULT_OUT, DEFAULT_PATHS } from "../generate/options.js";
import type { Observation, RunEnvironment } from "./environment.js";
import type { Job } from "./generator.js";

const ENTRY = join(PACKAGE_FOLDER, "dist", "commands", "verify", "worker.js");
const MAX_ERROR_OUTPUT = 4000;
const KILLED = "A system kills a process so when memory runs out. Check that there is some to spare, and run it again.";

export interface Assignment {
  readonly job: Job;
  readonly seeds: readonly number[];
}

/** The worker changes its folder itself, since Deno and Bun look for their settings where they are started. */
export type AssignmentMessage = Assignment & Pick<RunEnvironment, "folder">;

export interface RunMessage {
  readonly seed: number;
  readonly observed: Observation;
  /** Left out if they are the same as in the previous message. */
  readonly files?: readonly CrdFile[];
}

export type RunListener = (seed: number, files: readonly CrdFile[], observed?: Observation) => void;

/** Makes every path absolute, so that the job means the same in another working folder. */
function withWorkingFolder(folder: string, job: Job): Job {
  const { cwd, paths = DEFAULT_PATHS, out = DEFAULT_OUT, overlay } = job.options;
  const absolute = (path: string): string => resolve(cwd, path);
  const moved = {
    ...mapPaths({ ...job.options, paths, out }, absolute),
    overlay: overlay && Object.fromEntries(Object.entries(overlay).map(([path, text]) => [absolute(path), text])),
  };
  return { ...job, options: { ...moved, cwd: folder } };
}

/** A worker that ends before it has its assignment is reported by its status and output, and not as a broken pipe. */
const ignore = (): void => undefined;

const running = new Set<ChildProcess>();

function killRunning(): void {
  for (const worker of running) worker.kill("SIGKILL");
}

/** A worker that is in the middle of a run would not notice that this process has exited. */
function endWithThisProcess(worker: ChildProcess): void {
  if (running.size === 0) process.on("exit", killRunning);
  running.add(worker);
  worker.on("close", () => {
    running.delete(worker);
    if (running.size === 0) process.off("exit", killRunning);
  });
}

export function runInWorker(
  { job, seeds }: Assignment,
  { locale, timeZone, folder, hashSeed }: RunEnvironment,
  onRun: RunListener,
  signal?: AbortSignal,
): Promise<void> {
  const worker = fork(ENTRY, {
    env: { ...process.env, ...(locale && { LC_ALL: locale, LANG: locale }), ...(timeZone && { TZ: timeZone }) },
    execArgv: hashSeed === undefined ? [] : [`--hash-seed=${hashSeed}`],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    killSignal: "SIGKILL",
    signal,
  });
  endWithThisProcess(worker);
  let done = 0;
  let files: readonly CrdFile[] = [];
  let errorOutput = "";
  worker.stderr?.setEncoding("utf8").on("data", (text: string) => {
    errorOutput = (errorOutput + text).slice(-MAX_ERROR_OUTPUT);
  });
  worker.on("message", (message: RunMessage) => {
    files = message.files ?? files;
    onRun(message.seed, files, message.observed);
    // The worker may never exit by itself, because a generator can leave a timer or a socket open.
    if (++done === seeds.length) worker.kill("SIGKILL");
  });
  return new Promise((finish, fail) => {
    const stopped = (reason: string, fix?: string): void => {
      const message = `The process for the run with seed ${seeds[done]} ${reason}.`;
      fail(new DiagnosticError("run-failed", { message, detail: errorOutput.trim(), fix }));
    };
    worker.on("error", (error) =>
      stopped(`${worker.pid === undefined ? `could not start ${process.execPath}` : "failed"}: ${systemReason(error)}`),
    );
    worker.on("close", (status, cause) =>
      done === seeds.length
        ? finish()
        : stopped(`ended with ${cause ?? `status ${status}`}`, cause === "SIGKILL" ? KILLED : undefined),
    );
    worker.on("spawn", () =>
      worker.send(
        { job: folder ? withWorkingFolder(folder, job) : job, seeds, folder } satisfies AssignmentMessage,
        ignore,
      ),
    );
  });
}
