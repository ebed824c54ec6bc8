// Converts one object between two versions, through the hub.
import type { JsonObject } from "../../core/json.js";
import { showPath } from "../../core/path.js";
import { SAVED_VALUES_ANNOTATION } from "../../schema/conversion-annotations.js";
import type { Crd } from "../../schema/crd.js";
import { bodyOf, fixedMetadataOf, objectOf } from "./body.js";
import { ConversionError } from "./conversion-error.js";
import { prune } from "./copy-values.js";
import { ANYTHING } from "./layout.js";
import { ReviewPurpose } from "./notes.js";
import { readParts } from "./parts.js";
import { withPrunedParents } from "./pruned-parents.js";
import type { Version } from "./read-definition.js";
import { refreshPart, type Step, type StepContext, takeStep } from "./step.js";
import { takeTokens, tokensFor, withoutRemoved, withTokens } from "./tokens.js";
import type { Warn } from "./types.js";
import { memberOf, withMember } from "./values.js";
import { lacksSavedValues, withLessSaved, withNotes, withSavedValues } from "./write-annotations.js";

export interface Route {
  readonly crd: Crd;
  readonly versions: ReadonlyMap<string, Version>;
  readonly from: Version;
  readonly to: Version;
  readonly warn: Warn;
  readonly isReview: boolean;
}

/**
 * Updates the saved values of the versions that are not on the route. If a spoke's function fails on this object, its
 * saved values stay as they are, so that conversions between the other versions still work.
 */
function refreshOtherParts({ versions, from, to }: Route, hub: JsonObject, context: StepContext): void {
  for (const version of versions.values()) {
    if (version === from || version === to || !version.fromHub || !context.parts.has(version.name)) continue;
    const trial: StepContext = { ...context, parts: new Map(context.parts), notes: [] };
    try {
      refreshPart(version.fromHub, hub, trial);
    } catch (error) {
      if (error instanceof ConversionError) continue;
      throw error;
    }
    context.parts.clear();
    for (const [name, part] of trial.parts) context.parts.set(name, part);
    // The values of an unserved version cannot be read, so they must not cause a write to be refused.
    if (version.isServed) for (const note of trial.notes) context.notes.push(note);
  }
}

/** Converts a body with the moves and functions alone, without restoring saved values. */
function convertUnsaved(
  { from, to }: Route,
  source: JsonObject,
  { envelope, hasUnknownFields }: StepContext,
): JsonObject {
  const convert = (body: JsonObject, step: Step | undefined): JsonObject =>
    step ? bodyOf(step.there.convert(envelope, body, { hasUnknownFields, warn: undefined })) : body;
  return convert(convert(source, from.toHub), to.fromHub);
}

export function convertBetween(route: Route, object: JsonObject): JsonObject {
  const { crd, versions, from, to, warn, isReview } = route;
  if (lacksSavedValues(object) && !from.isStored)
    throw new ConversionError(
      `Its fields that ${from.name} lacks are too large for an annotation, so this write would lose them. ` +
        "Patch it through the storage version instead.",
    );
  const metadata = fixedMetadataOf(object);
  // managedFields can be half of an object, and no function has a use for them.
  const { group, names } = crd.spec;
  const envelope = { group, kind: names.kind, metadata: withMember(metadata, "managedFields", undefined) };
  const parts = readParts(memberOf(memberOf(object.metadata, "annotations"), SAVED_VALUES_ANNOTATION), warn);
  const context: StepContext = { envelope, parts, notes: [], warn, isReview, hasUnknownFields: false };

  const purpose = isReview ? new ReviewPurpose(object) : undefined;
  const issued = purpose?.issued;
  const { body, removed } = takeTokens(bodyOf(object), issued?.tokens ?? []);
  const given = isReview || parts.size > 0 ? withPrunedParents(body, metadata, from, versions) : body;
  const pruned = prune(from.layout, given, (path) => {
    warn(
      "unknown-field",
      path,
      `${showPath(path)} is not a field of ${from.name} in this webhook. It is kept as it is.`,
    );
    context.hasUnknownFields = true;
    return ANYTHING;
  });
  const source = bodyOf(pruned as JsonObject);
  const mayBePruned = purpose?.mayBePruned;
  const hub = from.toHub ? takeStep(from.toHub, source, context, mayBePruned && !to.fromHub) : source;
  refreshOtherParts(route, hub, context);
  const restored = to.fromHub ? takeStep(to.fromHub, hub, context, mayBePruned) : hub;
  const { hasUnknownFields } = context;
  const target =
    issued?.version === to.name && removed.size > 0
      ? withoutRemoved(
          { from: to, to: from, hasUnknownFields },
          restored,
          convertUnsaved(route, source, context),
          removed,
        )
      : restored;

  const tokens = parts.size > 0 && purpose?.needsTokens ? tokensFor({ from, to, hasUnknownFields }, source) : undefined;
  const write = (each?: readonly string[]): JsonObject =>
    withNotes(withTokens(target, each ?? []), purpose?.writeNotes(context.notes, parts.size > 0, from.name, each));
  const stored = isReview && from.isStored ? source : undefined;
  const whole = withSavedValues(write(tokens), parts) ?? withLessSaved(write(), parts, stored);
  return objectOf({ ...envelope, metadata }, to.name, whole);
}
