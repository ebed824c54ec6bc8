// Short names for Kubernetes' extensions to OpenAPI.
export const PRESERVE = "x-kubernetes-preserve-unknown-fields";
export const EMBEDDED = "x-kubernetes-embedded-resource";
export const INT_OR_STRING = "x-kubernetes-int-or-string";
export const LIST_TYPE = "x-kubernetes-list-type";
export const LIST_MAP_KEYS = "x-kubernetes-list-map-keys";
export const MAP_TYPE = "x-kubernetes-map-type";
export const VALIDATIONS = "x-kubernetes-validations";

/** The fields that every resource has without declaring them. */
export const RESOURCE_FIELDS = ["apiVersion", "kind", "metadata"];

/** The annotation in which client-side apply keeps a copy of the object. */
export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
