import type { CatalogueSection } from "./entry.js";

export const CHECK_CODES = {} as const satisfies CatalogueSection;
