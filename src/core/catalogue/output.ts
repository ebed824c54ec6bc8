import type { CatalogueSection } from "./entry.js";

export const OUTPUT_CODES = {
  "foreign-file": {
    severity: "error",
    meaning:
      "A file that crdgen did not write, and that holds something else, is where a generated file would be written.",
    fix: "Move it away, or write to another folder with -o.",
  },
  "output-conflict": {
    severity: "error",
    meaning: "Two outputs would write the same file.",
    fix: "Give each of them a folder of its own.",
  },
  "too-big-for-helm": {
    severity: "warning",
    meaning: "The Helm output is too big for the Secret in which Helm keeps a release, so `helm install` would fail.",
    fix: "Use --max-description-length, or put @noDescriptions or @schemaless on a heavy field. Or install the CRDs without Helm, or split them over several releases.",
  },
  "bad-permission": {
    severity: "error",
    meaning: "The server would refuse the role that an RBAC marker gives.",
    fix: "Correct the marker.",
  },
  "misspelt-verb": {
    severity: "error",
    allowable: true,
    meaning: "An RBAC marker has a near miss of a standard verb. The server would take it, and it would allow nothing.",
    fix: "Correct the verb, unless it is one of your own.",
  },
  "bad-webhook": {
    severity: "error",
    meaning: "The server would refuse the webhook configuration that the markers give.",
    fix: "Correct the marker.",
  },
  "ineffective-marker": {
    severity: "error",
    allowable: true,
    meaning:
      "An RBAC or webhook marker, or one of its arguments, has no effect or names what does not exist. The server would take it.",
    fix: "Correct it, or remove it.",
  },
  "write-failed": {
    severity: "error",
    meaning: "The output could not be written.",
    fix: "Check the folder's permissions and the free space on its disk.",
  },
  "watch-failed": {
    severity: "error",
    meaning: "The system refused to watch a folder, so `--watch` may miss changes.",
    fix: "Close other watchers, or raise the limit: on Linux, fs.inotify.max_user_watches and max_user_instances.",
  },
  "version-dropped": {
    severity: "warning",
    meaning: "A file is rewritten without a version that it had.",
    fix: "Restore the version, or make sure that no cluster lists it in status.storedVersions.",
  },
  "leftover-file": {
    severity: "warning",
    meaning:
      "A file with crdgen's header is no longer generated. This is an error in `verify`, and for the roles or webhooks of an output that is off.",
    fix: "Run crdgen generate --prune.",
  },
  "idle-marker": {
    severity: "info",
    meaning: "A file has an RBAC or webhook marker that no output reads. Another tool may.",
    fix: "To have crdgen read it, set that output in crdgen.yaml, with this file under its paths.",
  },
  "changed-file": {
    severity: "error",
    meaning: "A file differs from what the types generate.",
    fix: "Run crdgen generate.",
  },
  "line-endings": {
    severity: "error",
    allowable: true,
    meaning: "A file differs from what the types generate in its line endings only.",
    fix: "Run crdgen generate, and put `*.yaml text eol=lf` in .gitattributes.",
  },
  "missing-file": {
    severity: "error",
    meaning: "A file that would be generated is not there.",
    fix: "Run crdgen generate.",
  },
  "flaky-file": {
    severity: "error",
    meaning: "Two runs over the same sources gave different output, or a version differs when generated alone.",
    fix: "This is a fault in the generator: please report it, with the seeds.",
  },
  "print-mismatch": {
    severity: "error",
    meaning: "A generated file does not read back as its CRD, or its keys are not in canonical order.",
    fix: "This is a fault in the generator: please report it, with the type.",
  },
  "schema-mismatch": {
    severity: "error",
    allowable: true,
    meaning: "A field's name, optionality, JSON type or literal values in the schema are not those that tsc gives it.",
    fix: "This is a fault in the generator: please report it, with the type. Until then, write the type out more plainly.",
  },
  "run-failed": {
    severity: "error",
    meaning: "A process that `verify` started ended before its runs were done.",
    fix: "Correct the cause that the message or the process's output shows, and run it again.",
  },
} as const satisfies CatalogueSection;
