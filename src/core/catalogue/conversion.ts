import type { CatalogueSection } from "./entry.js";

export const CONVERSION_CODES = {
  "conversion-throws": {
    severity: "error",
    meaning: "A conversion throws for a valid object, or for a partial one that server-side apply may send.",
    fix: "Handle this object in the function. Server-side apply sends objects in which any field may be missing.",
  },
  "conversion-unsteady": {
    severity: "error",
    meaning: "A conversion gives two answers for one object.",
    fix: "Make the function depend on its source alone: no clock, counter or random number.",
  },
  "conversion-invalid-result": {
    severity: "error",
    meaning: "A valid object converts to one that the target version refuses, or a function sets what cannot be set.",
    fix: "Have the function write a value that the target accepts, or remove it. The original is saved either way.",
  },
  "conversion-loses-value": {
    severity: "error",
    meaning: "An object comes back from another version with a different value.",
    fix: "Make sure that the functions give the same result with and without the other version's defaults.",
  },
  "conversion-loses-edit": {
    severity: "error",
    meaning: "An edit that is made in one version is gone after a trip through another.",
    fix: "Make sure that the functions read the edited field, and depend on nothing but their source.",
  },
  "conversion-untested": {
    severity: "error",
    meaning: "No valid object of a version could be made. As a warning: no valid value of an optional field.",
    fix: "Pass valid objects that have the field in samples.",
  },
  "bad-sample": {
    severity: "error",
    meaning: "An object in samples is not of the CRD, or has a value that its version refuses.",
    fix: "Correct the sample. It may lack required fields.",
  },
} as const satisfies CatalogueSection;
