// Starts a process for some runs, and hands on what it sends back.
import { fork } from "node:child_process";
import { join, resolve } from "node:path";
import { DiagnosticError } from "../../core/diagnostic.js";
import type { CrdFile } from "../../emit/crd-file.js";
import { systemReason } from "../../host/files.js";
import { PACKAGE_FOLDER } from "../../host/package.js";
import { DEFAULT_PATHS } from "../generate/options.js";
import type { Job } from "./generator.js";
import type { Surroundings } from "./surroundings.js";

const ENTRY = join(PACKAGE_FOLDER, "dist", "commands", "verify", "worker.js");
const MOST_ERROR_OUTPUT = 4000;

export interface Assignment {
  readonly job: Job;
  readonly seeds: readonly number[];
}

export interface RunMessage {
  readonly seed: number;
  /** Left out when they are those of the message before. */
  readonly files?: readonly CrdFile[];
}

export type RunListener = (seed: number, files: readonly CrdFile[]) => void;

/** The same job, as it would be asked for from another folder. */
function seenFrom(folder: string, { options, module }: Job): Job {
  const { cwd, paths = DEFAULT_PATHS, headerFile, out } = options;
  const absolute = (path: string): string => resolve(cwd, path);
  const moved = {
    paths: paths.map(absolute),
    headerFile: headerFile && absolute(headerFile),
    out: out && absolute(out),
  };
  return { module, options: { ...options, ...moved, cwd: folder } };
}

export function runInWorker(
  { job, seeds }: Assignment,
  { locale, timeZone, folder, hashSeed }: Surroundings,
  onRun: RunListener,
  signal?: AbortSignal,
): Promise<void> {
  const worker = fork(ENTRY, {
    cwd: folder,
    env: { ...process.env, ...(locale && { LC_ALL: locale, LANG: locale }), ...(timeZone && { TZ: timeZone }) },
    execArgv: hashSeed === undefined ? [] : [`--hash-seed=${hashSeed}`],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    killSignal: "SIGKILL",
    signal,
  });
  let done = 0;
  let files: readonly CrdFile[] = [];
  let errorOutput = "";
  worker.stderr?.setEncoding("utf8").on("data", (text: string) => {
    errorOutput = (errorOutput + text).slice(-MOST_ERROR_OUTPUT);
  });
  worker.on("message", (message: RunMessage) => {
    files = message.files ?? files;
    onRun(message.seed, files);
    // A generator may have left a timer or a socket open.
    if (++done === seeds.length) worker.kill("SIGKILL");
  });
  return new Promise((finish, fail) => {
    const stopped = (reason: string): void => {
      const message = `The process for the run with seed ${seeds[done]} ${reason}.`;
      fail(new DiagnosticError("run-failed", { message, detail: errorOutput.trim() }));
    };
    worker.on("error", (error) => stopped(`failed: ${systemReason(error)}`));
    worker.on("close", (status, cause) =>
      done === seeds.length ? finish() : stopped(`ended with ${cause ?? `status ${status}`}`),
    );
    worker.on("spawn", () => worker.send({ job: folder ? seenFrom(folder, job) : job, seeds } satisfies Assignment));
  });
}
