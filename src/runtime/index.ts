// crdgen/runtime: what an operator needs in order to write only when something has changed.
export type { DiagnosticCode } from "../core/catalogue/index.js";
export type { JsonNumber, JsonObject, JsonValue } from "../core/json.js";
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
export type { Condition, Int64, ObjectMeta, RawExtension, Time } from "../types.js";
export {
  apiResource,
  type ApiResource,
  type ClientMetadata,
  type ClientObject,
  type ManagedFieldsEntry,
} from "./api-resource.js";
export { applyIfChanged, type ApplyIfChangedOptions, type ApplyOutcome } from "./apply-if-changed.js";
export {
  ClusterError,
  type ClusterErrorCode,
  type FieldConflict,
  type FieldProblem,
  type MissingObject,
} from "./cluster/cluster-error.js";
export type { Cluster, ClusterRequest, ClusterResponse, ConnectOptions, KubeConfigLike } from "./cluster/cluster.js";
export { connect } from "./cluster/connect.js";
export type { PathOptions } from "./cluster/resource-path.js";
export {
  findCondition,
  removeCondition,
  setCondition,
  type ConditionReport,
  type ConditionsUpdate,
} from "./conditions.js";
export type { KubeObject } from "./kube-object.js";
export { ownerReference, type OwnerReference } from "./owner-reference.js";
export {
  allOf,
  annotationsChanged,
  anyOf,
  conditionsChanged,
  generationChanged,
  labelsChanged,
  not,
  type ConditionChange,
  type ConditionFilter,
  type UpdatePredicate,
} from "./predicates.js";
export type {
  DefaultsTree,
  KindDefinition,
  ObjectOf,
  TypedCrd,
  TypeMetaOf,
  UntypedVersions,
  VersionName,
  VersionsOf,
  VersionTypes,
} from "./typed-crd.js";
export type {
  Admitted,
  AdmittedMetadata,
  DefaultsOfMember,
  FieldsWithDefaults,
  VersionNamedBy,
  WithDefaults,
  WithoutMetadata,
} from "./validator/admitted.js";
export type { ReleaseOptions } from "../core/release.js";
export { createValidator } from "./validator/create-validator.js";
export type { AdmissionProblem, AdmissionResult, AdmitOptions, Validator } from "./validator/validator.js";
export { SAVED_VALUES_ANNOTATION } from "../schema/conversion-annotations.js";
export { ConversionError } from "./conversion/conversion-error.js";
export { conversionHandler, type ConversionHandlerOptions } from "./conversion/conversion-handler.js";
export { defineConversion } from "./conversion/define-conversion.js";
export type {
  AnyConverter,
  Converter,
  ConversionDefinition,
  ConversionWarning,
  ConversionWarningCode,
  ConvertCallOptions,
  ConvertOptions,
  DeepPartial,
  DeepPartialList,
  Spoke,
} from "./conversion/types.js";
export { admissionHandler } from "./webhook/admission-handler.js";
export type { AdmissionHooks, AdmissionRequest, ReviewedObject, UnknownObject } from "./webhook/admission-types.js";
export type { WebhookListener, WebhookRequest, WebhookResponse } from "./webhook/review-listener.js";
