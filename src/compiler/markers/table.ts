// The one table of markers. Reading, placement checks, suggestions, merging, `explain` and the reference page all
// follow from it.
import type { FactDefinition, MarkerDefinition } from "./definition.js";
import { ALLOW_MARKERS } from "./rows/allow.js";
import { FIELD_MARKERS } from "./rows/field.js";
import { KIND_MARKERS } from "./rows/kind.js";
import { OUTPUT_MARKERS } from "./rows/rbac-and-webhooks.js";
import { ANNOTATION_MARKERS } from "./rows/schema/annotations.js";
import { BOUND_MARKERS } from "./rows/schema/bounds.js";
import { RULE_MARKERS } from "./rows/schema/rules.js";
import { STRUCTURE_MARKERS } from "./rows/schema/structure.js";
import { TYPING_MARKERS } from "./rows/schema/types.js";

const SCHEMA_MARKERS = {
  ...BOUND_MARKERS,
  ...TYPING_MARKERS,
  ...ANNOTATION_MARKERS,
  ...STRUCTURE_MARKERS,
  ...RULE_MARKERS,
};

/** The table, under the headings of the reference page. */
export const MARKER_SECTIONS = {
  "Kinds and folders": KIND_MARKERS,
  "Fields only": FIELD_MARKERS,
  "Fields and types": SCHEMA_MARKERS,
  "Roles and webhooks": OUTPUT_MARKERS,
  Diagnostics: ALLOW_MARKERS,
} as const;

const TYPE_MARKERS = { ...KIND_MARKERS, ...FIELD_MARKERS, ...SCHEMA_MARKERS, ...ALLOW_MARKERS };
const TABLE = { ...TYPE_MARKERS, ...OUTPUT_MARKERS };

export type MarkerName = keyof typeof TABLE;

export type MarkerValue<Name extends MarkerName> = ReturnType<(typeof TABLE)[Name]["value"]["read"]>;

export const MARKERS: Readonly<Record<MarkerName, MarkerDefinition>> = TABLE;

/** The markers that shape a CRD. To the reader of types, those of the outputs are another tool's. */
export const MARKER_NAMES = Object.keys(TYPE_MARKERS) as readonly MarkerName[];

/** With those of the outputs. */
export const EVERY_MARKER_NAME = Object.keys(TABLE) as readonly MarkerName[];

export interface FactRow extends FactDefinition<unknown> {
  readonly marker: MarkerName;
}

const FACT_ROWS = MARKER_NAMES.flatMap((marker): FactRow[] => {
  const { sets } = MARKERS[marker];
  return sets ? [{ ...sets, marker }] : [];
});

const isPerVersion = ({ merge }: FactRow): boolean => merge === "own" || merge === "own-list";

/** The facts that each version has for itself. */
export const VERSION_FACTS = FACT_ROWS.filter(isPerVersion);

/** The facts that all versions of a kind share. */
export const SHARED_FACTS = FACT_ROWS.filter((fact) => !isPerVersion(fact));

export function isSchemaMarker(name: MarkerName): boolean {
  return Object.hasOwn(SCHEMA_MARKERS, name);
}
