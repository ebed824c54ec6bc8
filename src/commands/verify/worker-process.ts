// Starts a worker process for a batch of runs, and passes its results to a listener.
import { type ChildProcess, fork } from "node:child_process";
import { DiagnosticError } from "../../core/diagnostic.js";
import { PACKAGE_FOLDER } from "../../core/installation.js";
import { join } from "../../core/portable-path.js";
import type { CrdFile } from "../../emit/crd-file.js";
import { systemReason } from "../../host/files.js";
import type { Observation, RunEnvironment } from "./environment.js";
import type { Job } from "./generator.js";
import { type LinkedJob, removeLink, throughLink, withWorkingFolder } from "./moved-job.js";

const ENTRY = join(PACKAGE_FOLDER, "dist", "commands", "verify", "worker.js");
const MAX_ERROR_OUTPUT = 4000;
const KILLED = "The system may have killed the process because memory ran out. Free some memory, and run it again.";

export interface Assignment {
  readonly job: Job;
  readonly seeds: readonly number[];
}

/** The worker changes its folder itself, since Deno and Bun look for their settings where they are started. */
export type AssignmentMessage = Assignment & Pick<RunEnvironment, "folder"> & Pick<LinkedJob, "link">;

export interface RunMessage {
  readonly seed: number;
  readonly observed: Observation;
  /** Left out if they are the same as in the previous message. */
  readonly files?: readonly CrdFile[];
}

export type RunListener = (seed: number, files: readonly CrdFile[], observed?: Observation) => void;

/** A worker that ends before it has its assignment is reported by its status and output, and not as a broken pipe. */
const ignore = (): void => undefined;

/** Each worker, with the link that it reads through. */
const running = new Map<ChildProcess, string | undefined>();

function killRunning(): void {
  for (const [worker, link] of running) {
    worker.kill("SIGKILL");
    if (link) removeLink(link);
  }
}

/** A worker that is in the middle of a run would not notice that this process has exited. */
function endWithThisProcess(worker: ChildProcess, link: string | undefined): void {
  if (running.size === 0) process.on("exit", killRunning);
  running.set(worker, link);
  worker.on("close", () => {
    if (link) removeLink(link);
    running.delete(worker);
    if (running.size === 0) process.off("exit", killRunning);
  });
}

export function runInWorker(
  { job, seeds }: Assignment,
  { locale, timeZone, folder, hashSeed, isLinked }: RunEnvironment,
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
  const { job: linked, link } = isLinked ? throughLink(job) : { job };
  endWithThisProcess(worker, link);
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
        { job: folder ? withWorkingFolder(linked, folder) : linked, seeds, folder, link } satisfies AssignmentMessage,
        ignore,
      ),
    );
  });
}
