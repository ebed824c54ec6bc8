import type { CatalogueSection } from "./entry.js";

export const CHECK_CODES = {
  "undecodable-crd": {
    severity: "error",
    meaning: "A CRD has an unknown key or a value of the wrong JSON type, or is not of apiextensions.k8s.io/v1.",
    fix: "Correct the value, or remove it.",
  },
  "bad-crd-metadata": {
    severity: "error",
    meaning: "A CRD's own name, or a label, annotation, finalizer or owner of it, is not valid.",
    fix: "Correct it.",
  },
  "missing-approval": {
    severity: "error",
    allowable: true,
    meaning: "A CRD in a group under `k8s.io` or `kubernetes.io` lacks a valid `api-approved.kubernetes.io`.",
    fix: "Use a group of your own.",
  },
  "bad-crd-setting": {
    severity: "error",
    meaning: "`scope` or `preserveUnknownFields` has a value that the server refuses.",
    fix: "Correct the value.",
  },
  "bad-version": {
    severity: "error",
    meaning: "A version is listed twice, has no schema, or has a deprecation warning that the server refuses.",
    fix: "Correct the version.",
  },
  "bad-conversion": {
    severity: "error",
    allowable: true,
    meaning: "The conversion strategy or its webhook is incomplete or malformed.",
    fix: "Correct the conversion settings.",
  },
  "bad-column": {
    severity: "error",
    meaning: "A printer column lacks a part, or has an unknown type or format.",
    fix: "Give the column a name, a type, and a jsonPath that starts with a dot.",
  },
  "bad-selectable-field": {
    severity: "error",
    meaning: "A selectable field is not a declared string, integer or boolean, or there are too many.",
    fix: "Name a string, integer or boolean field, as in .spec.color.",
  },
  "bad-scale-path": {
    severity: "error",
    meaning: "A path of the scale subresource is missing, or is not under the field that it must be under.",
    fix: "Correct the path.",
  },
  "unsupported-keyword": {
    severity: "error",
    meaning: "A schema uses a part of JSON Schema that CRDs do not have.",
    fix: "Remove it.",
  },
  "not-structural": {
    severity: "error",
    meaning: "A schema does not give each value one type, outside `allOf`, `anyOf`, `oneOf` and `not`.",
    fix: "Declare each field with its type, and keep only value checks in allOf, anyOf, oneOf and not.",
  },
  "bad-resource-schema": {
    severity: "error",
    meaning: "The schema of the root or of an embedded resource says something that it may not.",
    fix: "Remove it, or move it to a field such as spec.",
  },
  "bad-list-type": {
    severity: "error",
    meaning: "A list type or its keys do not fit the list or its items.",
    fix: "Correct the list type, or remove it.",
  },
  "bad-map-type": {
    severity: "error",
    meaning: "A map type is unknown, or is not on an object.",
    fix: "Correct the map type, or remove it.",
  },
  "bad-pattern": {
    severity: "error",
    meaning: "A pattern is not a regular expression that Go can compile.",
    fix: "Write it in RE2 syntax, which has no lookaround and no backreferences, or use a rule.",
  },
  "bad-default": {
    severity: "error",
    meaning: "A default is not a valid value of its field, or is in a place that allows none.",
    fix: "Change the default, or loosen the field.",
  },
  "too-big-to-send": {
    severity: "error",
    meaning: "A CRD is larger than any request to the server may be.",
    fix: "Make the heaviest fields smaller.",
  },
  "too-big-to-store": {
    severity: "warning",
    meaning: "A CRD is larger than etcd stores by default. A dry run does not notice.",
    fix: "Make the heaviest fields smaller.",
  },
  "too-big-to-apply": {
    severity: "warning",
    meaning: "A CRD is too large for client-side `kubectl apply`, which keeps a copy of it in an annotation.",
    fix: "Install it with kubectl apply --server-side, or make the heaviest fields smaller.",
  },
  "unusable-bound": {
    severity: "warning",
    stopsOutput: true,
    meaning: "The server rounds, cuts or overflows a bound, and so takes or refuses other values than it says.",
    fix: "Remove the bound, or use one of at most 9007199254740991 in size.",
  },
  "unportable-pattern": {
    severity: "warning",
    meaning: "A pattern names a Unicode class in a way that only a server built with Go 1.25 or later understands.",
    fix: "Use the short name, as in \\p{L} or \\p{Lu}.",
  },
  "dead-path": {
    severity: "warning",
    meaning: "A column's path leads to no field, or to one of another type, so the column stays empty.",
    fix: "Correct the path.",
  },
  "dead-scale-path": {
    severity: "warning",
    stopsOutput: true,
    meaning: "A path of the scale subresource leads to no field, or to one of another type.",
    fix: "Correct the path.",
  },
  "status-without-subresource": {
    severity: "warning",
    meaning: "A version has a `status` field, but no status subresource.",
    fix: "Turn the status subresource on.",
  },
  "required-status": {
    severity: "warning",
    meaning: "A version with the status subresource requires `status`, so no object can be created.",
    fix: "Make `status` optional.",
  },
  "ignored-format": {
    severity: "warning",
    stopsOutput: true,
    meaning: "The server does not check values against a `format`.",
    fix: "Use a pattern or a rule instead.",
  },
  "ignored-key": {
    severity: "warning",
    stopsOutput: true,
    meaning: "A CRD has an unknown key in a place where the server drops it without a word.",
    fix: "Remove it.",
  },
  "pruned-empty": {
    severity: "warning",
    stopsOutput: true,
    meaning: "An object that seems meant for data declares no fields, so the server drops all that is put in it.",
    fix: "Declare its fields.",
  },
  "required-but-pruned": {
    severity: "warning",
    stopsOutput: true,
    meaning: "An object requires a field that it does not declare, so no value of it is valid.",
    fix: "Declare the field, or do not require it.",
  },
  "doubtful-default": {
    severity: "warning",
    meaning: "A default could not be checked with certainty, so the server may refuse it.",
    fix: "Change the default, or loosen the field.",
  },
  "bad-map-default": {
    severity: "warning",
    stopsOutput: true,
    meaning:
      "A default under a map's values is not valid. The server takes the CRD, but no resource can use the default.",
    fix: "Change the default, or loosen the field.",
  },
  "bad-ca-bundle": {
    severity: "warning",
    meaning: "A conversion webhook's `caBundle` holds no certificate, so a new CRD is never established.",
    fix: "Give a PEM certificate in base64, or leave caBundle out until it is injected.",
  },
} as const satisfies CatalogueSection;
