// One lossless step between a spoke and the hub. It restores the values saved for the target, converts the result back,
// and saves whatever that round trip loses of the source.
import { isJsonList, isJsonObject, type JsonObject } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import type { DocumentPath } from "../../core/path.js";
import { LIST_TYPE } from "../../schema/keywords.js";
import { bodyOf, type Envelope, objectOf } from "./body.js";
import type { Direction } from "./direction.js";
import { mapValuesIn, memberLayout, type SchemaLayout, withDefaults } from "./layout.js";
import { movedDocumentPath } from "./moves.js";
import type { Note } from "./notes.js";
import { type Part, type Parts, refusedPartOf } from "./parts.js";
import { patchOf, type Returned } from "./patch.js";
import { restore, type Restored } from "./restore.js";
import { hasSavedStatus, mayCreateStatus, withOwnStatus } from "./saved-status.js";
import type { Warn } from "./types.js";
import { findUndone } from "./undone-edits.js";
import { unknownPaths } from "./unknown-fields.js";
import { childOf, isSame } from "./values.js";

/**
 * An apply keeps an empty object, but removes one that has nothing but empty map or set lists, and with it the saved
 * fields of that object. So those lists are left out, and saved too.
 */
function withoutLoneEmptyLists(
  version: SchemaLayout,
  body: JsonObject,
  hasSavedFields: (path: DocumentPath) => boolean,
): JsonObject {
  return mapValuesIn(version, body, (value, layout, path) => {
    const isEmptyList = ([name, member]: [string, MaybeJson]): boolean =>
      isJsonList(member) &&
      member.length === 0 &&
      (memberLayout(layout, name)?.schema[LIST_TYPE] ?? "atomic") !== "atomic";
    const members = isJsonObject(value) ? Object.entries(value) : [];
    return members.length > 0 && members.every(isEmptyList) && hasSavedFields(path) ? {} : value;
  }) as JsonObject;
}

export interface Step {
  readonly there: Direction;
  readonly back: Direction;
}

/** The steps of one conversion share this, and change it in place. */
export interface StepContext {
  readonly envelope: Envelope;
  readonly parts: Parts;
  readonly notes: Note[];
  readonly warn: Warn;
  /** True for a request from the API server, when no stored value may be dropped. */
  readonly isReview: boolean;
  /** A body may have fields that its version lacks. */
  hasUnknownFields: boolean;
}

class StepRun {
  readonly #waysBack = new Map<JsonObject, JsonObject>();
  readonly #uid: string | undefined;

  constructor(
    private readonly step: Step,
    private readonly source: JsonObject,
    private readonly context: StepContext,
  ) {
    const { uid } = context.envelope.metadata;
    this.#uid = typeof uid === "string" && uid !== "" ? uid : undefined;
  }

  convert(direction: Direction, body: JsonObject, warn?: Warn): JsonObject {
    const { envelope, hasUnknownFields } = this.context;
    return direction.convert(envelope, body, { hasUnknownFields, warn });
  }

  wayBack(body: JsonObject): JsonObject {
    if (!this.#waysBack.has(body)) this.#waysBack.set(body, this.convert(this.step.back, body));
    return this.#waysBack.get(body) as JsonObject;
  }

  /** `plain` is what `direction` gave for `input`. */
  returned(direction: Direction, input: JsonObject, plain: JsonObject): Returned {
    const { there, back } = this.step;
    const defaulted = withDefaults((direction === there ? back : there).layout, input) as JsonObject;
    return { plain, defaulted: defaulted === input ? plain : this.convert(direction, defaulted) };
  }

  /**
   * Saves the difference between `original` and `returned` as the part `name`. Both are bodies that `direction`
   * produces.
   */
  save(name: string, direction: Direction, original: JsonObject, returned: Returned): void {
    const { parts, hasUnknownFields } = this.context;
    const { layout } = direction;
    const patch = patchOf(layout, original, returned);
    if (patch === undefined) return void parts.delete(name);
    const seal = {
      uid: hasSavedStatus(direction, patch) ? this.#uid : undefined,
      hasUnknownFields: hasUnknownFields && name === direction.to && unknownPaths(layout, original).length > 0,
      hasOnlyDefaults: layout.hasDefaultsWithin && isSame(withDefaults(layout, returned.plain ?? {}), original),
    };
    parts.set(name, { patch, seal });
  }

  #restorePart(part: Part, converted: Returned, unrestored: JsonObject): Restored {
    const { there, back } = this.step;
    const { envelope, warn, isReview } = this.context;
    return restore({
      version: there.to,
      layout: there.layout,
      impliedParents: there.impliedParents,
      part,
      converted,
      isReview,
      warn,
      toObject: (body) => objectOf(envelope, there.to, body),
      findUndoneEdit: (body) => {
        // Moves alone keep fields independent of one another.
        if (body === unrestored || !(there.hasFunction || back.hasFunction)) return undefined;
        if (isSame(this.wayBack(body), this.source)) return undefined;
        const [source, before, after] = [this.source, this.wayBack(unrestored), this.wayBack(body)].map((each) =>
          withDefaults(back.layout, each),
        );
        return findUndone(source, before, after);
      },
    });
  }

  /** Takes the target's parts out of the context, and gives the target with their values. */
  restoreTarget(): { readonly converted: JsonObject; readonly target: JsonObject } {
    const { there } = this.step;
    const { context, source } = this;
    const { parts, notes, warn, isReview } = context;
    const refusedName = refusedPartOf(there.to);
    const [part, refused] = [parts.get(there.to), parts.get(refusedName)];
    parts.delete(there.to);
    parts.delete(refusedName);
    context.hasUnknownFields ||= part?.seal?.hasUnknownFields === true;
    const converted = this.convert(there, source, warn);

    let [target, offered] = [converted, converted];
    if (part) {
      if (mayCreateStatus(this.step, part, source))
        notes.push({ kind: "status", version: there.to, path: ["status"], detail: "" });
      const own = withOwnStatus(there, part, this.#uid);
      const restored = this.#restorePart(own, this.returned(there, source, converted), converted);
      [target, offered] = [restored.body, restored.offered];
      for (const note of restored.notes) notes.push(note);
    }
    if (refused) {
      // Values that were refused once are validated each time. Their status is used only if it is sealed for this
      // object.
      const { patch } = withOwnStatus(there, { ...refused, seal: { uid: refused.seal?.uid ?? "" } }, this.#uid);
      const tryOn = (body: JsonObject): Restored =>
        this.#restorePart({ patch, seal: undefined }, { plain: body, defaulted: body }, body);
      const restored = tryOn(target);
      [target, offered] = [restored.body, (offered === target ? restored : tryOn(offered)).offered];
    }
    if (isReview && offered !== target) this.save(refusedName, there, offered, { plain: target, defaulted: target });
    return { converted, target };
  }
}

/** `mayBePruned` says that an apply may look at the target to decide what it removes. */
export function takeStep(step: Step, source: JsonObject, context: StepContext, mayBePruned = false): JsonObject {
  const { there, back } = step;
  const run = new StepRun(step, source, context);
  const { target: whole } = run.restoreTarget();
  const returned = run.wayBack(whole);
  if (isSame(source, returned)) {
    context.parts.delete(there.from);
    return bodyOf(whole);
  }
  const hasSavedFields = (path: DocumentPath): boolean => {
    const within = (body: JsonObject): MaybeJson =>
      movedDocumentPath(back.moves, path).reduce<MaybeJson>(childOf, body);
    return !isSame(within(source), within(returned));
  };
  const target = mayBePruned ? withoutLoneEmptyLists(there.layout, whole, hasSavedFields) : whole;
  run.save(there.from, back, source, run.returned(back, target, run.wayBack(target)));
  return bodyOf(target);
}

/**
 * Updates the saved values of a spoke that is not on the route from the hub's body. Otherwise stale values would
 * reappear when a removed parent is added again.
 */
export function refreshPart(fromHub: Step, hub: JsonObject, context: StepContext): void {
  const { there } = fromHub;
  const run = new StepRun(fromHub, hub, context);
  const { converted, target } = run.restoreTarget();
  run.save(there.to, there, target, run.returned(there, hub, converted));
}
