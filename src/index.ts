// The library. Each function loads its code when it is first called, so importing the types costs nothing.
// None prints or exits, and users' mistakes come back as diagnostics.
import type { GenerateOptions, GenerateResult } from "./generate/generate.js";
import type { VerifyOptions, VerifyResult } from "./verify/verify.js";

export type * from "./types.js";
export { loadConfig, type Config, type LoadedConfig } from "./config/config.js";
export type { FileAction } from "./emit/plan.js";
export type { GeneratedCrd, GenerateOptions, GenerateResult } from "./generate/generate.js";
export type { SourceOptions } from "./generate/options.js";
export type { DiagnosticCode } from "./model/catalogue/index.js";
export type { Crd, CrdVersion, Schema } from "./model/crd.js";
export type { Diagnostic } from "./model/diagnostic.js";
export type { Outcome, Verdict } from "./model/verdict.js";
export type { FileState } from "./verify/drift.js";
export type { Generator, RunOutput, RunRequest, VerifyOptions, VerifyResult } from "./verify/verify.js";

/** Turns types into CRDs, and writes the files whose bytes would change. With any error it writes nothing. */
export async function generate(options: GenerateOptions = {}): Promise<GenerateResult> {
  return (await import("./generate/generate.js")).generate(options);
}

/** Generates several times in shuffled orders, and compares the bytes with each other and with the files. */
export async function verify(options: VerifyOptions = {}): Promise<VerifyResult> {
  return (await import("./verify/verify.js")).verify(options);
}
