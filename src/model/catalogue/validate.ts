import type { CatalogueSection } from "./entry.js";

export const VALIDATE_CODES = {} as const satisfies CatalogueSection;
