// crdgen/runtime: what an operator needs in order to write only when something has changed.
export type { Condition, Int64, Time } from "../types.js";
export { applyIfChanged, type ApplyIfChangedOptions, type ApplyOutcome } from "./apply-if-changed.js";
export { ClusterError, type ClusterErrorCode, type FieldConflict, type FieldProblem } from "./cluster/cluster-error.js";
export type { Cluster, ClusterRequest, ClusterResponse, ConnectOptions, KubeConfigLike } from "./cluster/cluster.js";
export { connect } from "./cluster/connect.js";
export {
  findCondition,
  removeCondition,
  setCondition,
  type ConditionReport,
  type ConditionsUpdate,
} from "./conditions.js";
export type { KubeObject } from "./kube-object.js";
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
