import type { CatalogueSection } from "./entry.js";

export const FLAKE_CODES = {} as const satisfies CatalogueSection;
