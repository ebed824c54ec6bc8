// crdgen/testing: checks for an operator's own tests. Nothing in crdgen/runtime loads this, or fast-check.
export type { Severity } from "../core/catalogue/entry.js";
export type { DiagnosticCode } from "../core/catalogue/index.js";
export type { Diagnostic, RelatedPlace } from "../core/diagnostic.js";
export type { JsonNumber, JsonObject, JsonValue } from "../core/json.js";
export type { Location } from "../core/location.js";
export type { Suggestion } from "../core/suggest.js";
export type {
  AnyConverter,
  ConversionWarning,
  ConversionWarningCode,
  ConvertCallOptions,
  ConvertOptions,
} from "../runtime/conversion/types.js";
export type { KubeObject } from "../runtime/kube-object.js";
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
} from "../schema/crd.js";
export {
  checkConversion,
  type CheckConversionOptions,
  type CheckConversionResult,
  type ConversionDiagnostic,
} from "./check-conversion.js";
export type { Cluster, ClusterRequest, ClusterResponse } from "../runtime/cluster/cluster.js";
export { startApiServer } from "./api-server/library.js";
export type { ApiServer, ApiServerOptions, Handler, Handlers, ManifestSource } from "./api-server/types.js";
export type { WebhookRequest, WebhookResponse } from "../runtime/webhook/review-listener.js";
