import type { CatalogueEntry, CatalogueSection } from "./entry.js";

const ACCEPT = "list the change under accept in crdgen.yaml.";

function breaking(meaning: string, remedy: string): CatalogueEntry {
  return { severity: "error", allowable: true, meaning, fix: `${remedy}, or ${ACCEPT}` };
}

function risky(meaning: string, remedy: string): CatalogueEntry {
  return { severity: "warning", meaning, fix: `${remedy}, then ${ACCEPT}` };
}

const IN_NEW_VERSION = "Make the change in a new version";

export const DIFF_CODES = {
  "crd-removed": breaking("A CRD is gone. Deleting it deletes all its resources.", "Keep the kind"),
  "names-changed": breaking(
    "The group, kind, plural, singular or list kind changed, or a short name or category is gone.",
    "Keep the old name",
  ),
  "scope-changed": breaking("A namespaced kind became cluster-wide, or the reverse.", "Add a new kind instead"),
  "conversion-changed": breaking(
    "A conversion webhook is gone, and there are still several versions.",
    "Keep the webhook",
  ),
  "version-removed": breaking(
    "A version is gone, or no longer served. It is a warning for one that was not served, unless `status.storedVersions` lists it.",
    "Keep it until its clients and stored resources have moved",
  ),
  "storage-lacks-field": breaking(
    "The storage version moved to one that lacks a field of the old one, and no webhook converts, so its data is dropped.",
    "Add the field or a conversion webhook",
  ),
  "subresource-changed": breaking(
    "The status subresource came or went, or the scale subresource went or reads other fields.",
    IN_NEW_VERSION,
  ),
  "selectable-field-removed": breaking("A field selector no longer works.", "Keep the field selectable"),
  "field-removed": breaking("A field is gone, so its data is dropped.", "Keep the field and mark it as deprecated"),
  "unknown-fields-dropped": breaking(
    "An object now drops or refuses the fields that it does not declare.",
    IN_NEW_VERSION,
  ),
  "required-added": breaking(
    "A field without a default became required. It is a warning within `status`.",
    "Make it optional",
  ),
  "type-narrowed": breaking(
    "A field no longer takes a type that it took. It is a warning for a field that is new under an open `status`.",
    "Add a new field instead",
  ),
  "null-refused": breaking("A field no longer keeps null.", "Keep it nullable"),
  "enum-narrowed": breaking("An enum is new, or lost a value.", "Keep the old values"),
  "bound-narrowed": breaking("A bound, a length, a count or `multipleOf` is new or tighter.", IN_NEW_VERSION),
  "pattern-changed": breaking("A pattern is new, or may refuse text that the old one matched.", IN_NEW_VERSION),
  "format-changed": breaking("A format is new, different or narrower.", IN_NEW_VERSION),
  "rule-added": breaking(
    "A CEL rule is new or different, or reads values whose type changed, and may refuse what was valid.",
    IN_NEW_VERSION,
  ),
  "condition-added": breaking(
    "An `anyOf`, `oneOf`, `allOf` or `not`, as a union gives, may refuse what was valid.",
    IN_NEW_VERSION,
  ),
  "default-changed": breaking("An existing field gained, lost or changed its default.", "Keep the old default"),
  "list-type-changed": breaking("A list has another list type or other keys.", IN_NEW_VERSION),
  "map-type-changed": breaking("An object has another map type.", IN_NEW_VERSION),
  "unknown-change": breaking("Something changed that no rule knows to be safe.", "Undo it"),
  "enum-widened": risky("An enum gained a value, or is gone.", "Check that clients cope with values they do not know"),
  "required-removed": risky("A field is no longer required.", "Check that clients cope without it"),
} as const satisfies CatalogueSection;

/**
 * The codes of breaking and risky changes. Other commands report the last one too, so it is defined in another section.
 */
export const CHANGE_CODES = {
  ...DIFF_CODES,
  "version-loses-data": breaking(
    "Two versions newly differ in a field, and no webhook converts them.",
    "Add a conversion webhook, give the versions the same fields",
  ),
} as const satisfies CatalogueSection;
