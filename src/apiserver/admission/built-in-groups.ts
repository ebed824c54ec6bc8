// Upstream: none
//
// The API groups and kinds that are Kubernetes' own, which no CRD describes.

const KINDS_BY_GROUP = {
  "":
    "Binding ComponentStatus Config ConfigMap Endpoints Event LimitRange List Namespace Node PersistentVolume " +
    "PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount",
  apps: "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet",
  autoscaling: "HorizontalPodAutoscaler Scale",
  batch: "CronJob Job",
  extensions: "DaemonSet Deployment Ingress NetworkPolicy PodSecurityPolicy ReplicaSet",
  policy: "Eviction PodDisruptionBudget PodSecurityPolicy",
  "admission.k8s.io": "AdmissionReview",
  "admissionregistration.k8s.io":
    "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding MutatingWebhookConfiguration " +
    "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration",
  "apiextensions.k8s.io": "ConversionReview CustomResourceDefinition",
  "apiregistration.k8s.io": "APIService",
  "apiserver.k8s.io": "AdmissionConfiguration EgressSelectorConfiguration",
  "audit.k8s.io": "Event Policy",
  "authentication.k8s.io": "SelfSubjectReview TokenRequest TokenReview",
  "authorization.k8s.io": "LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview",
  "certificates.k8s.io": "CertificateSigningRequest ClusterTrustBundle PodCertificateRequest",
  "coordination.k8s.io": "Lease LeaseCandidate",
  "discovery.k8s.io": "EndpointSlice",
  "events.k8s.io": "Event",
  "flowcontrol.apiserver.k8s.io": "FlowSchema PriorityLevelConfiguration",
  "internal.apiserver.k8s.io": "StorageVersion",
  "kubeadm.k8s.io": "ClusterConfiguration InitConfiguration JoinConfiguration ResetConfiguration UpgradeConfiguration",
  "lifecycle.k8s.io": "Eviction EvictionRequest",
  "metrics.k8s.io": "NodeMetrics PodMetrics",
  "networking.k8s.io": "IPAddress Ingress IngressClass NetworkPolicy ServiceCIDR",
  "node.k8s.io": "RuntimeClass",
  "rbac.authorization.k8s.io": "ClusterRole ClusterRoleBinding Role RoleBinding",
  "resource.k8s.io":
    "DeviceClass DeviceTaintRule ResourceClaim ResourceClaimTemplate ResourcePoolStatusRequest ResourceSlice",
  "scheduling.k8s.io": "CompositePodGroup PodGroup PriorityClass Workload",
  "storage.k8s.io": "CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment VolumeAttributesClass",
  "storagemigration.k8s.io": "StorageVersionMigration",
};

/** The core group's name is empty. A later release may have more kinds. */
export const BUILT_IN_KINDS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries(KINDS_BY_GROUP).map(([group, kinds]) => [group, kinds.split(" ")]),
);

/** The settings of the kubelet, the scheduler, kustomize and the like, which are never sent to a server. */
export function isSettingsGroup(group: string): boolean {
  return group.endsWith(".config.k8s.io");
}
