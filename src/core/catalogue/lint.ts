import { CHECK_CODES } from "./check.js";
import type { CatalogueEntry, CatalogueSection } from "./entry.js";

function advice(meaning: string, fix: string): CatalogueEntry {
  return { severity: "warning", meaning, fix };
}

export const LINT_CODES = {
  "field-name-case": advice("A field's name is not in camelCase.", "Rename it."),
  "phase-field": advice("A field's name has the word `phase`.", "Report the state in conditions."),
  "timestamp-name": advice("The name of a point in time says `timestamp`, not `time`.", "Rename it."),
  "reference-name": advice("A field's name starts or ends with `reference`, not `ref`.", "Rename it."),
  "missing-description": advice("A field has no description.", "Describe it."),
  "description-start": advice("A description does not start with its field's name.", "Start it with the name."),
  "missing-list-type": advice("A list does not say how server-side apply merges it.", "Give it a list type."),
  "set-of-objects": advice("A list of objects has the list type `set`.", "Make it a map list, or an atomic one."),
  "items-all-optional": advice("The objects in a list have no required field.", "Require a field, such as a name."),
  "conditions-list": advice(
    "`conditions` is not an optional list of the type `map`, with `type` as its only key.",
    "Declare it as such a list.",
  ),
  "condition-fields": advice(
    "The items of `conditions` lack a field or a constraint of the standard Condition.",
    "Use the standard Condition.",
  ),
  "unsized-integer": advice("An integer is neither `int32` nor `int64`.", "Give it one of these formats."),
  "unsigned-integer": advice("An integer has an unsigned format.", "Use a signed format, with a minimum of 0."),
  "float-field": advice("A value is a floating-point number.", "Use an integer or a quantity."),
  "boolean-field": advice("A value is a boolean.", "Use an enum of strings."),
  "duration-field": advice("A string holds a duration.", "Use an integer, with the unit in the field's name."),
  "map-field": advice("A map's values are neither strings nor quantities.", "Use a list of objects with a name."),
  "nullable-field": advice("A value may be null.", "Make the field optional instead."),
  "required-with-default": advice("A required field has a default.", "Make it optional, or remove the default."),
  "unbounded-string": advice("A string has no maximum length.", "Give it one."),
  "unbounded-list": advice("A list has no maximum number of items.", "Give it one."),
  "empty-allowed": advice(
    "A string, list, map or object does not say whether it may be empty.",
    "Give it a minimum size, which may be 0.",
  ),
  "required-in-status": advice("A field directly under `status` is required.", "Make it optional."),
  "subresource-without-status": advice(
    "A version has the status subresource, but no `status` field.",
    "Add the field, or remove the subresource.",
  ),
} as const satisfies CatalogueSection;

/** The codes that `lint` gives, which are also the names of its rules. `check` gives the last one too. */
export const LINT_RULE_CODES = {
  ...LINT_CODES,
  "status-without-subresource": CHECK_CODES["status-without-subresource"],
} as const satisfies CatalogueSection;
