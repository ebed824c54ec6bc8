import type { CatalogueSection } from "./entry.js";

export const IMPORT_CODES = {
  "import-loss": {
    severity: "error",
    allowable: true,
    meaning: "The imported types would not give a part of the CRD back.",
    fix: "Remove that part from the CRD, or accept the loss with --allow import-loss.",
  },
  "not-importable": {
    severity: "error",
    meaning: "`generate` refuses the types that a CRD would become.",
    fix: "Correct the CRD. If the API server accepts it as it is, please report this.",
  },
  "allow-needed": {
    severity: "warning",
    meaning:
      "A CRD has a fault that stops `generate`. The types give the same CRD, with an `@allow` at each such place.",
    fix: "Correct the types at each such tag, and then remove it.",
  },
  "conflicting-crds": {
    severity: "error",
    meaning: "Two of the CRDs to import define one kind differently.",
    fix: "Import only one of them.",
  },
  "file-exists": {
    severity: "error",
    meaning: "A file that `import` would write is there already, with other content.",
    fix: "Replace it with --force, or write to another folder with -o.",
  },
  "shared-types-in-use": {
    severity: "error",
    allowable: true,
    meaning: "`import` would replace a `shared.ts` that is used by files which it does not write.",
    fix: "Import all the CRDs of the group in one run, or write to another folder with -o.",
  },
} as const satisfies CatalogueSection;
