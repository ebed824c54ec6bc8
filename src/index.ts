// The library. Each function loads its code when it is first called, so importing the types costs nothing.
// None prints or exits, and users' mistakes come back as diagnostics.
export type * from "./types.js";

export type { ConversionSetting } from "./analysis/skew/external-conversion.js";
export type { MergeRule } from "./compiler/model/resolved.js";
export type { Severity } from "./core/catalogue/entry.js";
export type { DiagnosticCode } from "./core/catalogue/index.js";
export type { Diagnostic, RelatedPlace } from "./core/diagnostic.js";
export type { HostOptions, Overlay } from "./core/host.js";
export type { JsonNumber, JsonObject, JsonValue } from "./core/json.js";
export type { Location } from "./core/location.js";
export type { WorkOrder } from "./core/order.js";
export type { ReleaseOptions } from "./core/release.js";
export type { Suggestion } from "./core/suggest.js";
export type { Outcome, SeverityOptions, Verdict } from "./core/verdict.js";
export type { CrdFile } from "./emit/crd-file.js";
export type * from "./emit/outputs/settings.js";
export { loadConfig, type Config, type LoadedConfig } from "./host/config/config.js";
export type {
  Conversion,
  Crd,
  CrdNames,
  CrdVersion,
  PrinterColumn,
  ScaleSubresource,
  Schema,
  SchemaType,
  ValidationRule,
} from "./schema/crd.js";

export * from "./commands/apply/library.js";
export * from "./commands/check/library.js";
export * from "./commands/diff/library.js";
export * from "./commands/docs/library.js";
export * from "./commands/explain/library.js";
export * from "./commands/flake/library.js";
export * from "./commands/generate/library.js";
export * from "./commands/import/library.js";
export * from "./commands/init/library.js";
export * from "./commands/lint/library.js";
export * from "./commands/migrate/library.js";
export * from "./commands/validate/library.js";
export * from "./commands/verify/library.js";
export type { ExcludeOptions } from "./host/manifests/select-files.js";
