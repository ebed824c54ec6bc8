import type { VerifyOptions, VerifyResult } from "./verify.js";

export type { FlakeCause } from "./blame.js";
export type { FileState } from "./drift.js";
export type { VerifyFlake } from "./flakes.js";
export type { Generator, RunOutput, RunRequest } from "./generator.js";
export type { VerifyOptions, VerifyResult } from "./verify.js";

/** Generates several times in shuffled orders and other processes, and compares the bytes with each other and with the files. */
export async function verify(options: VerifyOptions = {}): Promise<VerifyResult> {
  return (await import("./verify.js")).verify(options);
}
