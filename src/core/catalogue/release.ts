import type { CatalogueSection } from "./entry.js";

export const RELEASE_CODES = {
  "newer-release": {
    severity: "info",
    meaning: "The [release of Kubernetes](releases.md) is newer than any that crdgen knows, so the newest one is used.",
    fix: "Upgrade crdgen to check against that release itself.",
  },
  "non-scalar-set": {
    severity: "warning",
    meaning:
      "A list of type `set` holds objects or lists. The server takes it, and warns of it from Kubernetes 1.37 on.",
    fix: "Use the list type map or atomic.",
  },
} as const satisfies CatalogueSection;
