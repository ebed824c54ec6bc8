import { isatty } from "node:tty";

const CLEAR_LINE = "\r\x1b[K";

interface ProgressStyle {
  /** What is counted, in the plural. */
  readonly unit: string;
  /** A pipe gets a line after each this many. Default: it gets none. */
  readonly logEvery?: number;
}

type OnProgress = (done: number, total: number, subject?: string) => void;

/** Shows a job's count on one line of a terminal, and clears it afterwards. */
export async function withProgress<Result>(
  job: (onProgress?: OnProgress) => Promise<Result>,
  { unit, logEvery }: ProgressStyle = { unit: "runs" },
): Promise<Result> {
  const line = (...[done, total, subject]: Parameters<OnProgress>): string =>
    `${subject === undefined ? "" : `${subject}: `}${done}/${total} ${unit}`;
  if (!isatty(process.stderr.fd)) {
    if (logEvery === undefined) return job();
    return job((...count) => count[0] % logEvery === 0 && process.stderr.write(`${line(...count)}\n`));
  }
  try {
    return await job((...count) => process.stderr.write(CLEAR_LINE + line(...count)));
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}
