import type { CatalogueEntry, CatalogueSection } from "./entry.js";
import { INPUT_CODES } from "./input.js";
import { KIND_CODES } from "./kinds.js";
import { OUTPUT_CODES } from "./output.js";
import { TYPE_CODES } from "./types.js";

/** Every diagnostic, under the headings of the reference page. */
export const CATALOGUE_SECTIONS = {
  "Input and settings": INPUT_CODES,
  "Types and markers": TYPE_CODES,
  "Kinds and versions": KIND_CODES,
  "Output files": OUTPUT_CODES,
} as const;

type Sections = typeof CATALOGUE_SECTIONS;

export type DiagnosticCode = { [Heading in keyof Sections]: keyof Sections[Heading] }[keyof Sections];

export const CATALOGUE = Object.fromEntries(
  Object.values<CatalogueSection>(CATALOGUE_SECTIONS).flatMap((section) => Object.entries(section)),
) as Readonly<Record<DiagnosticCode, CatalogueEntry>>;
