import type { CatalogueSection } from "./entry.js";

export const KIND_CODES = {
  "no-kinds": {
    severity: "error",
    meaning: "The inputs declare no kind.",
    fix: 'Export an interface that extends Resource from "crdgen", or name the folder that has one.',
  },
  "possible-kind": {
    severity: "warning",
    stopsOutput: true,
    meaning: "An exported type may be meant as a kind, but its base does not resolve or does not keep `Resource`.",
    fix: "If it is a kind, mark it @resource; if not, mark it @resource false.",
  },
  "missing-group": {
    severity: "error",
    meaning: "Nothing says which API group a kind is in.",
    fix: "Add @group example.com to the kind, or to a comment at the top of a file in its folder.",
  },
  "bad-name": {
    severity: "error",
    meaning: "A group, version, kind or plural is not a name that Kubernetes allows.",
    fix: "Use lower-case letters, digits and dashes.",
  },
  "identity-conflict": {
    severity: "error",
    meaning: "Two sources disagree on a kind's group or version.",
    fix: "Make them agree, or remove one.",
  },
  "duplicate-kind": {
    severity: "error",
    meaning: "One version of a kind is declared twice.",
    fix: "Remove or rename one, or give it another version.",
  },
  "duplicate-plural": {
    severity: "error",
    meaning: "Two kinds of one group have the same plural, and so the same CRD name.",
    fix: "Give one of them another with @plural.",
  },
  "version-conflict": {
    severity: "error",
    meaning: "Two versions disagree on something that the whole CRD shares.",
    fix: "Make them agree, or say it in one version only.",
  },
  "storage-version": {
    severity: "error",
    meaning: "A kind with several versions does not have exactly one storage version.",
    fix: "Put @storageVersion on exactly one version.",
  },
  "no-served-version": {
    severity: "warning",
    meaning: "Every version of a kind is `@unserved`.",
    fix: "Remove @unserved from one version.",
  },
  "version-divergence": {
    severity: "warning",
    meaning: "A path has another map type, list type or requiredness in another version.",
    fix: "Align the versions or, if the difference is meant, allow version-divergence.",
  },
  "version-loses-data": {
    severity: "warning",
    stopsOutput: true,
    meaning:
      "A served version and the storage version differ in a field, its type or whether it keeps null, and no webhook converts them. In `diff`, a new difference is breaking.",
    fix: "Add a conversion webhook, give the versions the same fields, or stop serving one.",
  },
  "version-bypasses-rule": {
    severity: "warning",
    stopsOutput: true,
    meaning:
      "A served version has a field without another version's transition rule for it, or `status` without that version's status subresource.",
    fix: "Give both versions the rule, or stop serving one.",
  },
  "unused-allow": {
    severity: "warning",
    meaning: "An `@allow` silences nothing.",
    fix: "Remove it, or move it to the declaration that the diagnostic points to.",
  },
} as const satisfies CatalogueSection;
