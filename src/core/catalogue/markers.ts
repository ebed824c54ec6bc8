import type { CatalogueSection } from "./entry.js";

export const MARKER_WARNING_CODES = {
  "unread-marker": {
    severity: "warning",
    meaning: "Text looks like a marker but is not read as one: another tool's spelling, a lost `+`, a tag after prose.",
    fix: "Write it as the message shows, or put it in backticks if it is prose.",
  },
  "doubtful-marker-value": {
    severity: "warning",
    meaning: "An unquoted value is probably not meant as its text, such as a pattern in slashes or a constant's name.",
    fix: "Write the value itself, or quote it if this text is meant.",
  },
  "immutable-bypass": {
    severity: "warning",
    meaning: "An `@immutable` value can be changed in two updates, by first removing it or what holds it.",
    fix: "Make what holds it required, or add a rule that keeps it set.",
  },
} as const satisfies CatalogueSection;
