import type { CatalogueSection } from "./entry.js";

export const TYPE_CODES = {
  "syntax-error": {
    severity: "error",
    meaning: "A source file is not valid TypeScript.",
    fix: "Correct the syntax.",
  },
  "unresolved-type": {
    severity: "error",
    meaning: "An import, a name or a key that a kind needs leads nowhere.",
    fix: "Declare or import it.",
  },
  "sources-not-found": {
    severity: "warning",
    stopsOutput: true,
    meaning:
      "A kind uses a workspace package's build, which may be stale or lack markers, and its sources were not found.",
    fix: "Set rootDir and outDir in that package's tsconfig.json, or map the import to its source with paths.",
  },
  "unsupported-type": {
    severity: "error",
    meaning: "A type has no form in JSON, or none that a CRD can describe.",
    fix: "Use another type, or leave the field out with @ignore.",
  },
  "unsupported-union": {
    severity: "error",
    meaning: "The members of a union cannot share one structural schema.",
    fix: "Give each form a field of its own, or mark the field @schemaless.",
  },
  "recursive-type": {
    severity: "error",
    meaning: "A type contains itself, which a CRD cannot express.",
    fix: "Add @maxDepth N to the field to validate N levels, or @schemaless to validate none.",
  },
  "unknown-marker": {
    severity: "error",
    allowable: true,
    meaning: "A near miss of a tag or marker, or an unknown `+kubebuilder:` marker.",
    fix: "Correct its spelling, or remove it.",
  },
  "bad-marker-value": {
    severity: "error",
    meaning: "A marker's value is missing, malformed, or not of the field's type.",
    fix: "Correct the value.",
  },
  "misplaced-marker": {
    severity: "error",
    allowable: true,
    meaning: "A marker is in a place where it would have no effect.",
    fix: "Move it to the declaration that it is meant for, or remove it.",
  },
  "marker-on-wrong-type": {
    severity: "error",
    allowable: true,
    meaning: "A marker does not apply to the type that it is on.",
    fix: "Remove the marker, or change the type.",
  },
  "conflicting-markers": {
    severity: "error",
    meaning: "Two markers on one declaration contradict each other.",
    fix: "Keep one of them.",
  },
  "unsatisfiable-constraints": {
    severity: "error",
    meaning: "No value can meet all of a field's constraints.",
    fix: "Loosen or remove one of them.",
  },
  "unknown-kubernetes-type": {
    severity: "warning",
    stopsOutput: true,
    meaning: "A type from a Kubernetes package is not in the release that crdgen's table of facts is from.",
    fix: "Use the type's current API version, or declare the type yourself.",
  },
  "keys-unchecked": {
    severity: "warning",
    stopsOutput: true,
    meaning: "No rule can hold a map's keys to their type, or none that fits the server's cost limit.",
    fix: "Make the keys a string with @pattern, @minLength or @maxLength.",
  },
  "partly-immutable": {
    severity: "warning",
    stopsOutput: true,
    meaning: "An `@immutable` value keeps unknown fields, which the server's comparison can miss.",
    fix: "Declare the fields, or hold the value as a string.",
  },
  "metadata-unenforced": {
    severity: "warning",
    stopsOutput: true,
    meaning: "The type of a kind's own metadata asks for something that a CRD cannot enforce there.",
    fix: "Use the type that ObjectMeta has for it, and check it in an admission policy.",
  },
  "schema-value-unread": {
    severity: "warning",
    stopsOutput: true,
    meaning:
      "A zod or TypeBox schema has a call that the CRD would not follow, or a type is inferred from a value of another schema library.",
    fix: "State what it checks as a tag above its property, as in /** @rule self > 0 */, or write the type out with tags.",
  },
  "open-root": {
    severity: "warning",
    stopsOutput: true,
    meaning:
      "A kind inherits an index signature, so the server keeps any unknown field at its root, misspelt ones too.",
    fix: "Put @preserveUnknownFields false on the kind to close it, or @preserveUnknownFields if it is meant to be open.",
  },
  "markers-dropped": {
    severity: "warning",
    stopsOutput: true,
    meaning: "A type is derived from another in a way that does not carry that one's markers.",
    fix: "Repeat the markers on the derived type or on its field.",
  },
} as const satisfies CatalogueSection;
