// A marker that has been read from a comment, and the ways to find one.
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import type { Located, Location } from "../../core/location.js";
import type { UnquotedValue } from "./definition.js";
import { type MarkerName, MARKERS, type MarkerValue } from "./table.js";
import { BadValue, type WrittenValue } from "./written-value.js";

/** One step from a list to its items, or from a map to its values. */
export type ElementStep = "items" | "values";

export interface MarkerUse {
  /** The name as the user wrote it, such as `@items.maxLength` or `+kubebuilder:validation:MaxLength`. */
  readonly spelling: string;
  /** `elements` is whichever of the two steps the type has. */
  readonly through: readonly (ElementStep | "elements")[];
  /** Any other spelling on the same declaration overrides this one. */
  readonly weak: boolean;
  /** The place runs from the `@` or `+` to the end of the value. */
  readonly at: Location;
  /** It is kept only for the rows that have a `likelyMistake`. */
  readonly unquoted?: UnquotedValue;
}

export type Marker<Name extends MarkerName = MarkerName> = {
  [Each in Name]: MarkerUse & { readonly name: Each; readonly value: MarkerValue<Each> };
}[Name];

/** What the comments on one declaration say. */
export interface Notes {
  readonly description?: Located<string>;
  readonly markers: readonly Marker[];
  /** The text of a `@deprecated` that is ordinary JSDoc, which may be empty. It changes no CRD. */
  readonly deprecated?: string;
}

/** The markers of one name that are about the declaration itself, not its items or values. */
export function markersNamed<Name extends MarkerName>(markers: readonly Marker[], name: Name): Marker<Name>[] {
  return markers.filter((marker) => marker.name === name && marker.through.length === 0) as Marker<Name>[];
}

export function findMarker<Name extends MarkerName>(markers: readonly Marker[], name: Name): Marker<Name> | undefined {
  return markersNamed(markers, name).at(-1);
}

export function usageOf(name: MarkerName): string {
  return `@${name} ${MARKERS[name].value.placeholder}`.trimEnd();
}

export function reportBadValue(
  error: unknown,
  use: Pick<MarkerUse, "spelling" | "at">,
  report: DiagnosticReporter,
  fix?: string,
): void {
  if (!(error instanceof BadValue)) throw error;
  const message = `${use.spelling} ${error.message}.`;
  report("bad-marker-value", { message, at: use.at, fix: error.fix ?? fix, suggestion: error.suggestion });
}

/** Returns the marker, or reports its value and gives none. */
export function readMarker(
  name: MarkerName,
  written: WrittenValue | undefined,
  use: MarkerUse,
  report: DiagnosticReporter,
): Marker[] {
  try {
    const { spelling, through, weak, at, unquoted } = use;
    return [{ name, value: MARKERS[name].value.read(written), spelling, through, weak, at, unquoted } as Marker];
  } catch (error) {
    reportBadValue(error, use, report, MARKERS[name].noTag ? undefined : `As a tag, it is written ${usageOf(name)}`);
    return [];
  }
}

/** Returns the markers of several comments. The usual case of one comment avoids flatMap, which is slow. */
export function markersOf(notes: readonly Notes[]): readonly Marker[] {
  return notes.length === 1 ? (notes[0]?.markers ?? []) : notes.flatMap(({ markers }) => markers);
}

/** The code for markers that have no place in the schema. */
export function lossCode(markers: readonly Pick<Marker, "name">[]): "markers-dropped" | "documentation-dropped" {
  return markers.every(({ name }) => MARKERS[name].onlyDocuments) ? "documentation-dropped" : "markers-dropped";
}

/** The `@items.` and `@values.` markers, as markers of the element itself. */
export function elementMarkers(markers: readonly Marker[]): Marker[] {
  return markers
    .filter(({ through }) => through.length > 0)
    .map((each) => ({ ...each, through: each.through.slice(1) }));
}
