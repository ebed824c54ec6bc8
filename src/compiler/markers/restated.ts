// A marker that does not reach a value is not lost if the value has an equivalent or stricter one.
import { canonicalText, isJsonNumber, type JsonValue } from "../../core/json.js";
import type { Marker } from "./marker.js";
import { MARKERS } from "./table.js";

const LOWER_BOUND = /^(?:minimum|exclusiveMinimum|minLength|minItems|minProperties)$/;
const UPPER_BOUND = /^(?:maximum|exclusiveMaximum|maxLength|maxItems|maxProperties)$/;

/** Markers with one slot compete for one place in a schema. */
export const slotOf = ({ through, name }: Marker): string => [...through, name].join(".");

/** A value is the same with quotes and without. */
export function valueText(markers: readonly Marker[]): string {
  const textOf = (value: unknown): JsonValue => (value as { text?: string }).text ?? (value as JsonValue);
  return canonicalText(markers.flatMap(({ value }) => (Array.isArray(value) ? value.map(textOf) : textOf(value))));
}

function saysAsMuch(other: Marker, marker: Marker): boolean {
  if (other.name === "rule" && marker.name === "rule") return other.value.rule === marker.value.rule;
  const { name, value } = marker;
  if (isJsonNumber(value) && isJsonNumber(other.value)) {
    if (LOWER_BOUND.test(name)) return other.value >= value;
    if (UPPER_BOUND.test(name)) return other.value <= value;
  }
  const addsUp = MARKERS[name].repeats === true || name === "enum" || name === "multipleOf";
  // Any other marker would have been overridden anyway.
  return !addsUp || valueText([other]) === valueText([marker]);
}

/** The `markers` that no marker in `present` replaces. */
export function notRestated(markers: readonly Marker[], present: readonly Marker[]): Marker[] {
  return markers.filter(
    (marker) => !present.some((each) => slotOf(each) === slotOf(marker) && saysAsMuch(each, marker)),
  );
}
