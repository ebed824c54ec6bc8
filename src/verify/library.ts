import type { VerifyOptions, VerifyResult } from "./verify.js";

export type { FileState } from "./drift.js";
export type { Generator, RunOutput, RunRequest, VerifyOptions, VerifyResult } from "./verify.js";

/** Generates several times in shuffled orders, and compares the bytes with each other and with the files. */
export async function verify(options: VerifyOptions = {}): Promise<VerifyResult> {
  return (await import("./verify.js")).verify(options);
}
