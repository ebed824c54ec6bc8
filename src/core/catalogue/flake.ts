import type { CatalogueSection } from "./entry.js";

export const FLAKE_CODES = {
  "flaky-value": {
    severity: "error",
    meaning: "A field of a YAML or JSON file has different values in different runs of a command.",
    fix: "Look for what sets this field: a walk over a hash map, a shared cache, a clock or a random number.",
  },
  "flaky-order": {
    severity: "error",
    allowable: true,
    meaning: "A list, a map or a file has the same members in every run of a command, but in different orders.",
    fix: "Have the generator sort them, or keep the order in which they are written.",
  },
  "flaky-text": {
    severity: "error",
    allowable: true,
    meaning: "A file differs between runs of a command, and is not YAML or JSON, or differs in comments or layout.",
    fix: "Look for what writes these lines. --keep saves a copy of each output.",
  },
  "flaky-presence": {
    severity: "error",
    meaning: "Only some runs of a command give a file.",
    fix: "Look for what decides whether the file is written, and what it is called.",
  },
  "written-once": {
    severity: "error",
    allowable: true,
    meaning:
      "Only the first run of a command wrote a file, though later runs wrote other files again. It may be a flake.",
    fix: "Put {out} in the command, so that each run starts with an empty folder.",
  },
  "command-failed": {
    severity: "error",
    meaning: "The command given to `flake` could not be started, failed, took too long or was interrupted.",
    fix: "Make the command succeed on its own first.",
  },
  "no-output": {
    severity: "error",
    meaning: "The command given to `flake` left its output folder empty.",
    fix: "Put {out} where the command takes its output folder, or name the folder that it writes to with -o.",
  },
  "unknown-explain-target": {
    severity: "error",
    meaning: "`explain` was asked about a kind, version or field that the types do not have.",
    fix: "Write it as KIND[/VERSION][.PATH].",
  },
} as const satisfies CatalogueSection;
