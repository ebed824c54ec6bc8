import type { CatalogueSection } from "./entry.js";

export const MARKER_WARNING_CODES = {
  "unread-marker": {
    severity: "warning",
    stopsOutput: true,
    meaning: "Text looks like a marker but has no effect: another tool's marker, a lost `+`, a tag after prose.",
    fix: "Write it as the message shows, or put it in backticks if it is prose.",
  },
  "doubtful-marker-value": {
    severity: "warning",
    stopsOutput: true,
    meaning: "An unquoted value is probably not meant as its text, such as a pattern in slashes or a constant's name.",
    fix: "Write the value itself, or quote it if this text is meant.",
  },
  "unread-augmentation": {
    severity: "warning",
    stopsOutput: true,
    meaning: "A file that only `tsconfig.json` brings in adds to a type that a kind uses, so tsc sees another type.",
    fix: "Import that file beside the kind.",
  },
  "documentation-dropped": {
    severity: "info",
    meaning: "A title, an example or a link finds no place in the schema, which takes the same values without it.",
    fix: "Put it on the field, or on the type that the field names.",
  },
} as const satisfies CatalogueSection;
