// The resources of Kubernetes' own groups, as a role or a webhook names them.
import { BUILT_IN_KINDS } from "../../apiserver/admission/built-in-groups.js";
import { defaultPlural } from "../../compiler/markers/effects/plural.js";
import type { KnownResource } from "./known-resource.js";

/** By group: each plural, with its subresources after slashes. */
type Table = Readonly<Record<string, string>>;

/** What the server's discovery lists with every API on. `status` is left out, since any resource may gain it. */
const DISCOVERED: Table = {
  "":
    "bindings componentstatuses configmaps endpoints events limitranges namespaces/finalize nodes/proxy " +
    "persistentvolumeclaims persistentvolumes pods/attach/binding/ephemeralcontainers/eviction/exec/log/portforward/proxy/resize " +
    "podtemplates replicationcontrollers/scale resourcequotas secrets serviceaccounts/token services/proxy",
  apps: "controllerrevisions daemonsets deployments/scale replicasets/scale statefulsets/scale",
  autoscaling: "horizontalpodautoscalers",
  batch: "cronjobs jobs",
  policy: "poddisruptionbudgets",
  "admissionregistration.k8s.io":
    "mutatingadmissionpolicies mutatingadmissionpolicybindings mutatingwebhookconfigurations " +
    "validatingadmissionpolicies validatingadmissionpolicybindings validatingwebhookconfigurations",
  "apiextensions.k8s.io": "customresourcedefinitions",
  "apiregistration.k8s.io": "apiservices",
  "authentication.k8s.io": "selfsubjectreviews tokenreviews",
  "authorization.k8s.io":
    "localsubjectaccessreviews selfsubjectaccessreviews selfsubjectrulesreviews subjectaccessreviews",
  "certificates.k8s.io": "certificatesigningrequests/approval clustertrustbundles podcertificaterequests",
  "coordination.k8s.io": "leasecandidates leases",
  "discovery.k8s.io": "endpointslices",
  "events.k8s.io": "events",
  "flowcontrol.apiserver.k8s.io": "flowschemas prioritylevelconfigurations",
  "internal.apiserver.k8s.io": "storageversions",
  "networking.k8s.io": "ingressclasses ingresses ipaddresses networkpolicies servicecidrs",
  "node.k8s.io": "runtimeclasses",
  "rbac.authorization.k8s.io": "clusterrolebindings clusterroles rolebindings roles",
  "resource.k8s.io": "deviceclasses devicetaintrules resourceclaims resourceclaimtemplates resourceslices",
  "scheduling.k8s.io": "priorityclasses",
  "storage.k8s.io": "csidrivers csinodes csistoragecapacities storageclasses volumeattachments volumeattributesclasses",
  "storagemigration.k8s.io": "storageversionmigrations",
};

/** What earlier releases and the metrics server serve, and what only an authorizer is asked about. */
const UNDISCOVERED: Table = {
  "": "groups nodes/checkpoint/configz/healthz/log/metrics/pods/spec/stats users",
  extensions:
    "daemonsets deployments/rollback/scale ingresses networkpolicies podsecuritypolicies replicasets/scale " +
    "replicationcontrollers/scale",
  policy: "podsecuritypolicies",
  "authentication.k8s.io": "groups nodes serviceaccounts uids userextras users",
  "certificates.k8s.io": "signers",
  "metrics.k8s.io": "nodes pods",
  "resource.k8s.io": "podschedulingcontexts resourceclaimparameters resourceclasses resourceclassparameters",
};

function resourcesOf(table: Table): KnownResource[] {
  return Object.entries(table).flatMap(([group, entries]) =>
    entries.split(" ").map((entry) => {
      const [plural = "", ...subresources] = entry.split("/");
      const kinds = BUILT_IN_KINDS.get(group)?.filter((kind) => defaultPlural(kind) === plural) ?? [];
      return { group, plural, subresources, otherNames: kinds.map((kind) => kind.toLowerCase()) };
    }),
  );
}

export const DISCOVERED_RESOURCES = resourcesOf(DISCOVERED);

/** A later release may have more, so a name is not wrong merely because it is not here. One may be here twice. */
export const BUILT_IN_RESOURCES = [...DISCOVERED_RESOURCES, ...resourcesOf(UNDISCOVERED)];
