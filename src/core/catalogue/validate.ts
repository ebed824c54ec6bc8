import type { CatalogueSection } from "./entry.js";

export const VALIDATE_CODES = {
  "no-resources": {
    severity: "error",
    meaning: "The files to validate hold no object.",
    fix: "Name a file or folder with custom resources.",
  },
  "nothing-judged": {
    severity: "error",
    allowable: true,
    meaning:
      "`validate` skipped every object, or fewer than two runs of `flake` wrote a file, so a pass would prove nothing.",
    fix: "Give it something to check.",
  },
  "ambiguous-kind": {
    severity: "error",
    meaning: "Two CRDs that differ define one kind.",
    fix: "Give --crds only one of them.",
  },
  "unusable-old": {
    severity: "error",
    meaning:
      "`--old` is a path of a revision with no object in it, or has an object twice, or in a version that only a conversion webhook could convert.",
    fix: "Give each old object once, in the version of the new one.",
  },
  "unserved-kind": {
    severity: "error",
    allowable: true,
    meaning:
      "An object lacks its `apiVersion` or `kind`, or its group does not serve that kind, version or subresource.",
    fix: "Correct the object's apiVersion and kind, or add its CRD to --crds.",
  },
  "misspelt-group": {
    severity: "error",
    allowable: true,
    meaning: "An object has a known kind, in a group that is a near miss of that kind's or that cannot have it.",
    fix: "Correct the object's apiVersion.",
  },
  "undeclared-field": {
    severity: "error",
    allowable: true,
    meaning: "A resource has a field that its schema lacks. Without strict field validation, the server drops it.",
    fix: "Remove the field, or add it to the API.",
  },
  "schema-violation": {
    severity: "error",
    meaning: "A value in a resource is missing, or does not meet its schema.",
    fix: "Correct the value.",
  },
  "repeated-item": {
    severity: "error",
    meaning: "A list of type `set` has an item twice, or one of type `map` has a key twice.",
    fix: "Remove or change one of the two.",
  },
  "metadata-violation": {
    severity: "error",
    meaning: "A resource, or one embedded in it, breaks Kubernetes' rules for names, labels and other metadata.",
    fix: "Correct the metadata.",
  },
  "rule-violation": {
    severity: "error",
    meaning: "A CEL rule is false for a resource, fails on it, or runs past the cost limit.",
    fix: "Change the resource so that the rule holds.",
  },
  "violation-ratcheted": {
    severity: "warning",
    meaning: "An update keeps an invalid value, which the server lets pass because the old object has it too.",
    fix: "Correct it: the server refuses it in a new object.",
  },
  "verdict-unknown": {
    severity: "warning",
    meaning:
      "The verdict depends on the server's version or on the client. It is an error if a rule or a pattern could not be run.",
    fix: "Run crdgen check on the CRD, or ask a server with kubectl apply --dry-run=server.",
  },
  "document-skipped": {
    severity: "warning",
    meaning: "An object was not validated, because its group is neither a CRD's nor one of Kubernetes' own.",
    fix: "Add its CRD to --crds, or pass --allow document-skipped.",
  },
  "old-not-found": {
    severity: "warning",
    meaning:
      "`--old` lacks a resource's stored object, or a part of its revision cannot be used, so the resource was validated as new. It is information for a path that is new.",
    fix: "Add the stored object to --old, if there is one.",
  },
  "too-many-to-list": {
    severity: "warning",
    meaning: "Resources have more errors, or more warnings, than are listed. It is an error if errors are left out.",
    fix: "Correct or allow those that are listed, or validate fewer resources at a time.",
  },
  "version-deprecated": {
    severity: "warning",
    meaning: "A resource is of a deprecated version.",
    fix: "Move it to a newer version.",
  },
} as const satisfies CatalogueSection;
