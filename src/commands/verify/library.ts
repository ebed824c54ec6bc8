import type { VerifyOptions, VerifyResult } from "./verify.js";

export type { FlakeCause } from "./find-cause.js";
export type { FileState } from "./drift.js";
export type { VerifyFlake } from "./flakes.js";
export type { Generator, RunOutput, RunRequest } from "./generator.js";
export type { VerifyOptions, VerifyResult } from "./verify.js";

/**
 * Generates several times, in shuffled orders and in other processes. Compares the outputs with each other and with
 * the files in `out`.
 */
export async function verify(options: VerifyOptions = {}): Promise<VerifyResult> {
  return (await import("./verify.js")).verify(options);
}
