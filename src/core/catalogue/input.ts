import type { CatalogueSection } from "./entry.js";

export const INPUT_CODES = {
  usage: {
    severity: "error",
    meaning: "A command, flag or option is unknown or has a bad value.",
    fix: "Run crdgen --help.",
  },
  "accept-never-matches": {
    severity: "warning",
    meaning: "An entry of `accept` has a path or a version that no change with its code can have.",
    fix: "Correct the entry, or remove it.",
  },
  "bad-baseline": {
    severity: "error",
    meaning: "The file of `diff --baseline` is missing, or is not a list of changes.",
    fix: "Write it with --update-baseline.",
  },
  "bad-config": {
    severity: "error",
    meaning: "`crdgen.yaml` is not YAML, or has an unknown key or a bad value.",
    fix: "Correct crdgen.yaml.",
  },
  "unreadable-input": {
    severity: "error",
    meaning: "A file or folder is missing, cannot be read, or is neither UTF-8 nor UTF-16.",
    fix: "Check the path and its permissions.",
  },
  "bad-yaml": {
    severity: "error",
    meaning: "A file is not YAML or JSON that kubectl could read.",
    fix: "Correct the syntax.",
  },
  "duplicate-key": {
    severity: "warning",
    stopsOutput: true,
    meaning: "A map has a key twice. As in kubectl, the last one counts.",
    fix: "Remove one of them.",
  },
  "no-crds": {
    severity: "error",
    meaning: "The inputs hold no CRD, apart from [files that are not read](commands.md#which-files-are-read).",
    fix: "Name a file or folder with a CustomResourceDefinition of apiextensions.k8s.io/v1.",
  },
  "malformed-crd": {
    severity: "error",
    meaning: "A CRD that a command relies on lacks one of its parts, or is not of apiextensions.k8s.io/v1.",
    fix: "Run crdgen check on it.",
  },
  "limit-exceeded": {
    severity: "error",
    meaning: "The input is past one of the [limits](limits.md).",
    fix: "Make it smaller or less deeply nested.",
  },
  "internal-error": {
    severity: "error",
    meaning: "A fault in crdgen itself.",
    fix: "Please report it, with the input and the trace that CRDGEN_DEBUG=1 prints.",
  },
} as const satisfies CatalogueSection;
