import type { CatalogueSection } from "./entry.js";

export const APPLY_CODES = {} as const satisfies CatalogueSection;
