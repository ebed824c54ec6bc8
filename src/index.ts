// The library. Each function loads its code when it is first called, so importing the types costs nothing.
// None prints or exits, and users' mistakes come back as diagnostics.
export type * from "./types.js";

export { loadConfig, type Config, type LoadedConfig } from "./host/config/config.js";
export type { DiagnosticCode } from "./core/catalogue/index.js";
export type { Crd, CrdVersion, Schema } from "./schema/crd.js";
export type { Diagnostic } from "./core/diagnostic.js";
export type { Outcome, Verdict } from "./core/verdict.js";

export * from "./commands/apply/library.js";
export * from "./commands/check/library.js";
export * from "./commands/diff/library.js";
export * from "./commands/docs/library.js";
export * from "./commands/explain/library.js";
export * from "./commands/flake/library.js";
export * from "./commands/generate/library.js";
export * from "./commands/import/library.js";
export * from "./commands/init/library.js";
export * from "./commands/validate/library.js";
export * from "./commands/verify/library.js";
