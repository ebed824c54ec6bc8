import type { CatalogueSection } from "./entry.js";

export const RULE_CODES = {} as const satisfies CatalogueSection;
