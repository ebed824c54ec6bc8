// A CRD file does not say which of its objects are Kubernetes' own types, so these are known by their fields.
import { ancestorsOf, type SchemaCursor } from "../../schema/walk.js";

/** For each type, fields that it has had for many releases, and that another object is unlikely to have together. */
const SIGNATURES = Object.values({
  Affinity: "nodeAffinity podAffinity podAntiAffinity",
  Condition: "lastTransitionTime message observedGeneration reason status type",
  Container: "imagePullPolicy stdinOnce terminationMessagePath",
  DeploymentStrategy: "rollingUpdate type",
  EnvFromSource: "configMapRef prefix secretRef",
  EnvVarSource: "configMapKeyRef fieldRef resourceFieldRef secretKeyRef",
  JobSpec: "backoffLimit completions manualSelector",
  KeySelector: "key name optional",
  LabelSelector: "matchExpressions matchLabels",
  LabelSelectorRequirement: "key operator values",
  LifecycleHandler: "exec httpGet tcpSocket",
  NetworkPolicyPeer: "ipBlock namespaceSelector podSelector",
  NodeSelector: "nodeSelectorTerms",
  NodeSelectorTerm: "matchExpressions matchFields",
  ObjectMeta: "annotations finalizers labels name namespace",
  ObjectReference: "apiVersion fieldPath resourceVersion uid",
  PersistentVolumeClaimSpec: "accessModes storageClassName volumeMode volumeName",
  PersistentVolumeClaimStatus: "accessModes capacity conditions phase",
  PodAffinityTerm: "labelSelector namespaces topologyKey",
  PodDNSConfig: "nameservers options searches",
  PodSecurityContext: "fsGroup supplementalGroups sysctls",
  PodSpec: "containers enableServiceLinks hostIPC hostPID restartPolicy",
  PolicyRule: "apiGroups nonResourceURLs resourceNames verbs",
  ResourceRequirements: "limits requests",
  SecurityContext: "allowPrivilegeEscalation capabilities procMount",
  ServiceSpec: "clusterIP externalName publishNotReadyAddresses sessionAffinity",
  Toleration: "effect operator tolerationSeconds",
  TopologySpreadConstraint: "maxSkew topologyKey whenUnsatisfiable",
  Volume: "downwardAPI emptyDir hostPath persistentVolumeClaim",
  VolumeMount: "mountPath mountPropagation subPathExpr",
}).map((fields) => fields.split(" "));

/** A kind's root, spec and status are its author's, even where they take in the fields of such a type. */
function isEmbeddedType({ parent, schema: { properties } }: SchemaCursor): boolean {
  if (!parent?.parent || !properties) return false;
  return SIGNATURES.some((fields) => fields.every((name) => Object.hasOwn(properties, name)));
}

/** The field that holds such a type is not within it. */
export function isWithinEmbeddedType({ parent }: SchemaCursor): boolean {
  return parent !== undefined && ancestorsOf(parent).some(isEmbeddedType);
}
