// Kubernetes' types that many APIs embed. A model with their fields gets their name, whatever its descriptions say.
import type { Tag } from "../comments/values.js";

const HANDLERS = "exec httpGet tcpSocket";

/** For each type, the fields that it always has, and those that it has in some releases. */
const WELL_KNOWN: Readonly<Record<string, readonly [always: string, sometimes?: string]>> = {
  Affinity: ["nodeAffinity podAffinity podAntiAffinity"],
  Condition: ["lastTransitionTime status type", "lastUpdateTime message observedGeneration reason severity"],
  EnvVar: ["name value valueFrom"],
  KeySelector: ["key name optional"],
  KeyToPath: ["key mode path"],
  LabelSelector: ["matchExpressions matchLabels"],
  LifecycleHandler: [HANDLERS, "sleep"],
  NodeSelector: ["nodeSelectorTerms"],
  NodeSelectorTerm: ["matchExpressions matchFields"],
  ObjectFieldSelector: ["apiVersion fieldPath"],
  ObjectReference: ["apiVersion fieldPath kind name namespace resourceVersion uid"],
  PersistentVolumeClaimSpec: [
    "accessModes dataSource resources selector storageClassName volumeMode volumeName",
    "dataSourceRef volumeAttributesClassName",
  ],
  PodAffinityTerm: ["labelSelector topologyKey", "matchLabelKeys mismatchLabelKeys namespaceSelector namespaces"],
  PodSecurityContext: [
    "fsGroup runAsGroup runAsNonRoot runAsUser seLinuxOptions supplementalGroups sysctls windowsOptions",
    "appArmorProfile fsGroupChangePolicy seLinuxChangePolicy seccompProfile supplementalGroupsPolicy",
  ],
  PreferredSchedulingTerm: ["preference weight"],
  Probe: [
    `${HANDLERS} failureThreshold initialDelaySeconds periodSeconds successThreshold timeoutSeconds`,
    "grpc terminationGracePeriodSeconds",
  ],
  ResourceFieldSelector: ["containerName divisor resource"],
  ResourceRequirements: ["limits requests", "claims"],
  SelectorRequirement: ["key operator values"],
  WeightedPodAffinityTerm: ["podAffinityTerm weight"],
};

export function wellKnownName(fields: readonly string[]): string | undefined {
  const known = Object.entries(WELL_KNOWN).find(([, [always, sometimes]]) => {
    const needed = always.split(" ");
    const allowed = [...needed, ...(sometimes?.split(" ") ?? [])];
    return needed.every((name) => fields.includes(name)) && fields.every((name) => allowed.includes(name));
  });
  return known?.[0];
}

export const DURATION = "DurationString";

const DNS_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";

/** The usual name of a well-known pattern, for a string type that is used by fields with unrelated names. */
export function nameOfPattern(constraints: readonly Tag[]): string | undefined {
  if (constraints.includes(`pattern ^${DNS_LABEL}$`)) return "DNSLabel";
  if (constraints.includes(`pattern ^${DNS_LABEL}(\\.${DNS_LABEL})*$`)) return "DNSSubdomain";
  return constraints.some((tag) => /^pattern .*[(|)]ms[|)]|^rule .*\bduration\(self\)/.test(tag))
    ? DURATION
    : undefined;
}
