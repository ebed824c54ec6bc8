import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

/** Lets a job clean up after Ctrl-C or a kill. The exit status is then the one that a shell gives for the signal. */
export async function interruptible(job: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => controller.abort(128 + constants.signals[name]);
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    const status = await job(controller.signal);
    return controller.signal.aborted ? (controller.signal.reason as number) : status;
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}

/** Turns a signal into an exit, so that a job's exit handlers run and can clean up. */
export function exitOnSignals(): void {
  for (const name of SIGNALS) process.once(name, () => process.exit(128 + constants.signals[name]));
}
