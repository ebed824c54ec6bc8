import type { CatalogueSection } from "./entry.js";

export const DIFF_CODES = {} as const satisfies CatalogueSection;
