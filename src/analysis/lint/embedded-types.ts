// A CRD file does not say which of its objects are Kubernetes' own types, so these are known by their fields.
import { ancestorsOf, fieldNames, type SchemaCursor } from "../../schema/walk.js";

/** For each type, fields that it has had for many releases, and that another object is unlikely to have together. */
const SIGNATURES = Object.values({
  Affinity: "nodeAffinity podAffinity podAntiAffinity",
  Container: "imagePullPolicy stdinOnce terminationMessagePath",
  EnvFromSource: "configMapRef prefix secretRef",
  EnvVarSource: "configMapKeyRef fieldRef resourceFieldRef secretKeyRef",
  JobSpec: "backoffLimit completions manualSelector",
  LabelSelector: "matchExpressions matchLabels",
  LifecycleHandler: "exec httpGet tcpSocket",
  NetworkPolicyPeer: "ipBlock namespaceSelector podSelector",
  NodeSelectorTerm: "matchExpressions matchFields",
  ObjectMeta: "annotations finalizers labels name namespace",
  ObjectReference: "apiVersion fieldPath resourceVersion uid",
  OwnerReference: "blockOwnerDeletion controller uid",
  PersistentVolumeClaimSpec: "accessModes storageClassName volumeMode volumeName",
  PersistentVolumeClaimStatus: "accessModes capacity conditions phase",
  PodAffinityTerm: "labelSelector namespaces topologyKey",
  PodDNSConfig: "nameservers options searches",
  PodSecurityContext: "fsGroup supplementalGroups sysctls",
  PodSpec: "containers enableServiceLinks hostIPC hostPID restartPolicy",
  PolicyRule: "apiGroups nonResourceURLs resourceNames verbs",
  SecurityContext: "allowPrivilegeEscalation capabilities procMount",
  ServiceSpec: "clusterIP externalName publishNotReadyAddresses sessionAffinity",
  Toleration: "effect operator tolerationSeconds",
  TopologySpreadConstraint: "maxSkew topologyKey whenUnsatisfiable",
  Volume: "downwardAPI emptyDir hostPath persistentVolumeClaim",
  VolumeMount: "mountPath mountPropagation subPathExpr",
}).map((fields) => fields.split(" "));

/** Types whose fields have common names, so an object must have exactly these fields. Each list is sorted. */
const WHOLE_TYPES = new Set(
  Object.values({
    Condition: "lastTransitionTime message observedGeneration reason status type",
    ConfigMapVolumeSource: "defaultMode items name optional",
    HostAlias: "hostnames ip",
    ImageVolumeSource: "pullPolicy reference",
    KeySelector: "key name optional",
    LabelSelectorRequirement: "key operator values",
    NodeSelector: "nodeSelectorTerms",
    ResourceRequirements: "claims limits requests",
    SecretVolumeSource: "defaultMode items optional secretName",
    VolumeResourceRequirements: "limits requests",
  }),
);

/**
 * A LocalObjectReference has only a name, so it is recognized by Kubernetes' default for that, or by its most common
 * use.
 */
function isLocalObjectReference({ parent, schema }: SchemaCursor): boolean {
  const isMarked = schema.properties?.name?.default === "" || parent?.steps[1] === "imagePullSecrets";
  return isMarked && fieldNames(schema).length === 1;
}

/** A kind's root, spec and status count as the author's, even if they inline the fields of such a type. */
function isEmbeddedType(cursor: SchemaCursor): boolean {
  const { parent, schema } = cursor;
  const { properties } = schema;
  if (!parent?.parent || !properties) return false;
  return (
    SIGNATURES.some((fields) => fields.every((name) => Object.hasOwn(properties, name))) ||
    WHOLE_TYPES.has(fieldNames(schema).sort().join(" ")) ||
    isLocalObjectReference(cursor)
  );
}

/** The field that holds such a type is not within it. */
export function isWithinEmbeddedType({ parent }: SchemaCursor): boolean {
  return parent !== undefined && ancestorsOf(parent).some(isEmbeddedType);
}
