// The one table of markers. It drives both readers, placement checks, suggestions and the reference page.
import type { MarkerDefinition } from "./definition.js";
import { KIND_MARKERS } from "./rows/kind.js";
import { SCHEMA_MARKERS } from "./rows/schema.js";
import { flag } from "./value-syntax.js";

const FIELD_MARKERS = {
  required: {
    value: flag,
    on: ["field", "folder"],
    kubebuilder: [
      "kubebuilder:validation:Required",
      { name: "required", weak: true },
      { name: "k8s:required", weak: true },
    ],
    help: "Wins over `?`. On a folder it changes nothing.",
  },
  optional: {
    value: flag,
    on: ["field", "folder"],
    kubebuilder: [
      "kubebuilder:validation:Optional",
      { name: "optional", weak: true },
      { name: "k8s:optional", weak: true },
    ],
    help: "Wins over a missing `?`. On a folder it makes every unmarked field optional.",
  },
  schemaless: {
    value: flag,
    on: ["field"],
    kubebuilder: ["kubebuilder:validation:Schemaless"],
    help: "The field's type is not read. With no type given another way, it implies `@preserveUnknownFields`.",
  },
  ignore: {
    value: flag,
    on: ["field"],
    isOrdinary: (_rest, placement) => placement === "type",
    help: "Leaves the field out.",
  },
} as const satisfies Record<string, MarkerDefinition>;

/** The table, under the headings of the reference page. */
export const MARKER_SECTIONS = {
  "Kinds and folders": KIND_MARKERS,
  "Fields only": FIELD_MARKERS,
  "Fields and types": SCHEMA_MARKERS,
} as const;

const TABLE = { ...KIND_MARKERS, ...FIELD_MARKERS, ...SCHEMA_MARKERS };

export type MarkerName = keyof typeof TABLE;

export type MarkerValue<Name extends MarkerName> = ReturnType<(typeof TABLE)[Name]["value"]["read"]>;

export const MARKERS: Readonly<Record<MarkerName, MarkerDefinition>> = TABLE;

export const MARKER_NAMES = Object.keys(TABLE) as readonly MarkerName[];

export function isSchemaMarker(name: MarkerName): boolean {
  return Object.hasOwn(SCHEMA_MARKERS, name);
}
