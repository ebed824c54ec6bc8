import type { CatalogueSection } from "./entry.js";

export const APPLY_CODES = {
  "missing-client": {
    severity: "error",
    meaning:
      "`apply` reads credentials with @kubernetes/client-node, which is not installed in a release that it can use.",
    fix: "Run npm install @kubernetes/client-node@1.4 where crdgen is installed.",
  },
  "bad-kubeconfig": {
    severity: "error",
    meaning: "There is no kubeconfig, or it does not give a context, a server and credentials.",
    fix: "Name a working kubeconfig with --kubeconfig or KUBECONFIG, and one of its contexts with --context.",
  },
  "insecure-connection": {
    severity: "warning",
    meaning: "The kubeconfig asks for plain HTTP or `insecure-skip-tls-verify`.",
    fix: "Give the cluster an https:// server and a certificate-authority in the kubeconfig.",
  },
  "cluster-unreachable": {
    severity: "error",
    meaning: "No API server answers at the context's address.",
    fix: "Check that this is the right context, and that the cluster is up and can be reached from here.",
  },
  "cluster-untrusted": {
    severity: "error",
    meaning: "The server's certificate cannot be verified.",
    fix: "Check the cluster's server and certificate-authority in the kubeconfig.",
  },
  "cluster-timeout": {
    severity: "error",
    meaning: "The server did not answer in time.",
    fix: "Check the network and the server's load, or raise --timeout.",
  },
  "cluster-unavailable": {
    severity: "error",
    meaning: "The server kept answering 429 or 5xx, or dropping the connection.",
    fix: "Try again later.",
  },
  "cluster-unauthorized": {
    severity: "error",
    meaning: "The server does not accept the credentials (401).",
    fix: "Log in again, or choose another context with --context.",
  },
  "cluster-forbidden": {
    severity: "error",
    meaning: "The user may not do this (403).",
    fix: "Use a role that may get, create and patch customresourcedefinitions. A dry run needs the same.",
  },
  "crd-given-twice": {
    severity: "error",
    meaning: "The input holds two different CRDs of one name.",
    fix: "Name a file or folder that holds only one of them.",
  },
  "crd-refused": {
    severity: "error",
    meaning: "The server refuses a CRD, or the change to it.",
    fix: "Correct the CRD; crdgen check finds most such faults without a cluster.",
  },
  "field-conflict": {
    severity: "error",
    meaning: "Another field manager has set a field of the live CRD to something else.",
    fix: "If the files are now in charge of this CRD, apply them once with --force-conflicts.",
  },
  "field-kept": {
    severity: "warning",
    meaning: "The live CRD keeps a value that another field manager set, and so differs from the file.",
    fix: "Make the file agree with the cluster, or change the field there with kubectl edit.",
  },
  "server-warning": {
    severity: "warning",
    meaning: "The server, or one of its admission policies, sent a warning. It stays a warning under `strict`.",
    fix: "Do what the server advises, or allow server-warning.",
  },
  "version-still-stored": {
    severity: "error",
    meaning: "A CRD lacks a version that the live one lists in `status.storedVersions`.",
    fix: "Keep serving the version until crdgen migrate has rewritten its objects.",
  },
  "version-still-managed": {
    severity: "error",
    meaning: "A CRD lacks a version that the `managedFields` of some objects still name.",
    fix: "Apply a CRD in which the version is not served, run crdgen migrate, and then remove the version.",
  },
  "managed-fields-unchecked": {
    severity: "error",
    allowable: true,
    meaning:
      "A CRD is to lose a version, and its objects cannot be listed to see whether their `managedFields` name it.",
    fix: "Use a role that may list the objects in all namespaces, while a version is served and its webhook works.",
  },
  "bad-guard": {
    severity: "error",
    meaning: "An object of a guard is malformed, is given without its CRD, or is refused by the server.",
    fix: "Run crdgen generate, and apply its whole folder.",
  },
  "guard-not-given": {
    severity: "error",
    allowable: true,
    meaning: "A CRD that is named alone would change, and the guard that it has in the cluster would be out of date.",
    fix: "Apply the CRD's folder, or name its guard's file too. To remove the guard, set guard: false in crdgen.yaml.",
  },
  "guard-unchecked": {
    severity: "info",
    meaning: "The input has no guard for a CRD with a webhook, and the user may not look for one that is left over.",
    fix: "If the CRD had a guard, apply once with a role that may list and delete admission policies and their bindings.",
  },
  "not-established": {
    severity: "error",
    meaning: "The server has a CRD, but does not serve it under its names.",
    fix: "Look at the CRD's status.conditions with kubectl describe.",
  },
  "cluster-drift": {
    severity: "error",
    meaning: "With `--dry-run --exit-code`: a CRD or its guard is missing from the cluster, or differs there.",
    fix: "Run crdgen apply.",
  },
  "crd-not-found": {
    severity: "error",
    meaning: "The cluster has no CRD of the name that `migrate` was given.",
    fix: "Check the context, and use a name that kubectl get crds lists.",
  },
  "object-not-migrated": {
    severity: "error",
    meaning: "The server refuses to rewrite some objects, or their conversion fails.",
    fix: "Repair the webhook, or correct or delete these objects. Then run crdgen migrate again.",
  },
  "migration-loses-data": {
    severity: "error",
    allowable: true,
    meaning: "The rewrite of some objects would lose or change a value, or they cannot be read to find that out.",
    fix: "Add a conversion webhook that keeps these fields, or list them under accept in crdgen.yaml.",
  },
  "migration-incomplete": {
    severity: "error",
    meaning: "A migration did not reach every object, or its CRD changed meanwhile. `status.storedVersions` stays.",
    fix: "Run crdgen migrate again, once the cause is gone. The objects that it has rewritten stay migrated.",
  },
} as const satisfies CatalogueSection;
