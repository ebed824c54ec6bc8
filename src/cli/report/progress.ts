import { isatty } from "node:tty";

const CLEAR_LINE = "\r\x1b[K";

/** Counts a job's runs on one line of a terminal, and clears it afterwards. A pipe gets nothing. */
export async function withProgress<Result>(
  job: (onProgress?: (done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  if (!isatty(process.stderr.fd)) return job();
  try {
    return await job((done, total) => process.stderr.write(`${CLEAR_LINE}${done}/${total} runs`));
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}
