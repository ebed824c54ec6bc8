// The library. Each function loads its code when it is first called, so importing the types costs nothing.
// None prints or exits, and users' mistakes come back as diagnostics.
export type * from "./types.js";

export { loadConfig, type Config, type LoadedConfig } from "./config/config.js";
export type { DiagnosticCode } from "./model/catalogue/index.js";
export type { Crd, CrdVersion, Schema } from "./model/crd.js";
export type { Diagnostic } from "./model/diagnostic.js";
export type { Outcome, Verdict } from "./model/verdict.js";

export * from "./apply/library.js";
export * from "./check/library.js";
export * from "./diff/library.js";
export * from "./docs/library.js";
export * from "./explain/library.js";
export * from "./flake/library.js";
export * from "./generate/library.js";
export * from "./import/library.js";
export * from "./init/library.js";
export * from "./validate/library.js";
export * from "./verify/library.js";
