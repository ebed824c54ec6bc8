// What the conversion webhook writes and its guard reads. The two are released apart, so none of this may change.

/** The annotation in which a conversion keeps what a version cannot hold. */
export const SAVED_VALUES_ANNOTATION = "crdgen/saved-values";

/** The last key of that annotation. It has a seal for each of the other keys. */
export const SEALS = "~seals";

/** The last word of a seal whose values are all defaults, which the server would fill in again. */
export const ONLY_DEFAULTS = "defaults";

/** The annotation in which a converted object tells the guard what happened. Each line starts with a `NoteKind`. */
export const NOTES_ANNOTATION = "crdgen/conversion-notes";

/**
 * These have a subject, and then ` #` and a digest:
 * - `unused`: an edit has removed or replaced what a saved value belongs to.
 * - `unclear`: the value is unused because its list item was either edited or replaced.
 * - `invalid`: the schema refuses a saved value, alone or together with an edit.
 * - `status`: a saved status may have come from a client.
 * - `too-large`: the saved values do not fit in the annotation, and are left out.
 *
 * These have only digests:
 * - `seen`: of the object's revision, and of the annotation that it came with. It shows that the webhook is crdgen's.
 * - `held`: of each value in that annotation, as an `unused` line would have it.
 * - `tokens`: the source's version, and the tokens that were issued. The guard does not read it.
 */
export type NoteKind = "unused" | "unclear" | "invalid" | "status" | "too-large" | "seen" | "held" | "tokens";

/** On each object of a guard, the name of its CRD. */
export const GUARD_FOR_ANNOTATION = "crdgen/guard-for";
