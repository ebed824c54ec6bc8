import type { CatalogueSection } from "./entry.js";

export const IMPORT_CODES = {} as const satisfies CatalogueSection;
