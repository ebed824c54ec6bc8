import { APPLY_CODES } from "./apply.js";
import { CHECK_CODES } from "./check.js";
import { CONVERSION_CODES } from "./conversion.js";
import { DIFF_CODES } from "./diff.js";
import type { CatalogueEntry, CatalogueSection } from "./entry.js";
import { FLAKE_CODES } from "./flake.js";
import { IMPORT_CODES } from "./import.js";
import { INPUT_CODES } from "./input.js";
import { KIND_CODES } from "./kinds.js";
import { LINT_CODES } from "./lint.js";
import { MARKER_WARNING_CODES } from "./markers.js";
import { OUTPUT_CODES } from "./output.js";
import { RELEASE_CODES } from "./release.js";
import { RULE_CODES } from "./rules.js";
import { TYPE_CODES } from "./types.js";
import { VALIDATE_CODES } from "./validate.js";

/** Every diagnostic, under the headings of the reference page. */
export const CATALOGUE_SECTIONS = {
  "Input and settings": INPUT_CODES,
  "Types and markers": TYPE_CODES,
  "Markers that may not do what was meant": MARKER_WARNING_CODES,
  "Kinds and versions": KIND_CODES,
  "Output files": OUTPUT_CODES,
  "CRDs, as the server checks them": CHECK_CODES,
  "CEL rules": RULE_CODES,
  "Custom resources": VALIDATE_CODES,
  "Releases of Kubernetes": RELEASE_CODES,
  "Other generators, and explain": FLAKE_CODES,
  Import: IMPORT_CODES,
  "Changes between CRDs": DIFF_CODES,
  "API conventions, from lint": LINT_CODES,
  "Conversions, from checkConversion": CONVERSION_CODES,
  Clusters: APPLY_CODES,
} as const;

export type DiagnosticCode = {
  [Heading in keyof typeof CATALOGUE_SECTIONS]: keyof (typeof CATALOGUE_SECTIONS)[Heading];
}[keyof typeof CATALOGUE_SECTIONS];

export const CATALOGUE = Object.fromEntries(
  Object.values<CatalogueSection>(CATALOGUE_SECTIONS).flatMap((section) => Object.entries(section)),
) as Readonly<Record<DiagnosticCode, CatalogueEntry>>;

/** Nothing has these codes any longer, but a stored `crdgen.yaml` or Makefile may still allow them. */
export const RETIRED_CODES: readonly string[] = ["immutable-bypass"];
