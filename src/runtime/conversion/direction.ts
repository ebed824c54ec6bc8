// One direction between a spoke and the hub, as its author defined it. Nothing here saves or restores a value.
import { isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { EACH, type FieldPath, showPath, startsWith } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import { isLaterVersion } from "../../schema/version-order.js";
import { mover } from "./apply-moves.js";
import { bodyOf, type Envelope, fixedMetadataOf, objectOf, withValidMetadata } from "./body.js";
import { ConversionError, messageOf } from "./conversion-error.js";
import { carry, prune } from "./copy-values.js";
import { findImpliedParents, type ImpliedParents } from "./implied-parents.js";
import { bodyLayout, layoutAt, mapKeysOf, type SchemaLayout } from "./layout.js";
import { type Move, movedDocumentPath, movedPath, type NamedLayout, reversed } from "./moves.js";
import type { Warn } from "./types.js";
import { withUnknownFields } from "./unknown-fields.js";
import { copyOf, isSame, sortedCopy } from "./values.js";

export type ConversionFunction = (source: JsonObject, target: JsonObject) => unknown;

export interface DirectionDefinition {
  readonly from: NamedLayout;
  readonly to: NamedLayout;
  readonly moves: readonly Move[];
  readonly run: ConversionFunction | undefined;
  /** Names the function in a message, as in `toHub of v1alpha1`. */
  readonly runName: string;
}

interface DirectionOptions {
  readonly hasUnknownFields: boolean;
  readonly warn: Warn | undefined;
}

/**
 * The layout of `schema`, in which a list without keys borrows those that it has in the other version, renamed by the
 * moves.
 */
function withBorrowedKeys(schema: Schema, other: SchemaLayout, movesFromOther: readonly Move[]): SchemaLayout {
  const movesToOther = reversed(movesFromOther);
  return bodyLayout(schema, (path: FieldPath) => {
    const there = movedPath(movesToOther, path);
    const keys = mapKeysOf(layoutAt(other, there)?.schema ?? {}).map((key) =>
      movedPath(movesFromOther, [...there, EACH, key]),
    );
    const areFields = keys.every((key) => key.length === path.length + 2 && startsWith(key, path));
    return areFields ? keys.map((key) => key.at(-1)).filter((name) => typeof name === "string") : [];
  });
}

function contains(whole: unknown, part: object, seen = new Set<unknown>()): boolean {
  if (typeof whole !== "object" || whole === null || seen.has(whole)) return false;
  seen.add(whole);
  return whole === part || Object.values(whole).some((member) => contains(member, part, seen));
}

/**
 * Whether a function returned a new object. An arrow function that assigns returns a part of the target, which is fine.
 */
function isReplacement(result: unknown, target: JsonObject): boolean {
  return isJsonObject(result) && ("spec" in result || "status" in result) && !contains(target, result);
}

export class Direction {
  readonly from: string;
  readonly to: string;
  /** The layout of the body that this direction gives. */
  readonly layout: SchemaLayout;
  readonly hasFunction: boolean;
  readonly hasStatusSubresource: boolean;
  readonly moves: readonly Move[];
  readonly impliedParents: ImpliedParents;
  readonly #move: ReturnType<typeof mover>;

  constructor(private readonly definition: DirectionDefinition) {
    const { from, to, moves, run } = definition;
    this.from = from.name;
    this.to = to.name;
    this.layout = withBorrowedKeys(to.layout.schema, from.layout, moves);
    this.hasFunction = run !== undefined;
    this.hasStatusSubresource = to.hasStatusSubresource;
    this.moves = moves;
    this.impliedParents = findImpliedParents(from.layout, this.layout, moves, this.hasFunction);
    this.#move = mover(moves);
  }

  convert(envelope: Envelope, body: JsonObject, { hasUnknownFields, warn }: DirectionOptions): JsonObject {
    const target = withValidMetadata(this.#convertKnown(envelope, body, warn), body, warn);
    // Server-side apply fails on an object with a field that its version lacks. An unknown field very likely exists in
    // later versions too, so it is copied to those. For earlier versions it is only saved.
    if (!hasUnknownFields || !isLaterVersion(this.to, this.from)) return target;
    return withUnknownFields(
      { layout: this.definition.from.layout, body },
      { layout: this.layout, body: target },
      (path) =>
        // A function may have reordered a list.
        this.hasFunction && path.some((step) => typeof step === "number")
          ? undefined
          : movedDocumentPath(this.moves, path),
    );
  }

  #convertKnown(envelope: Envelope, body: JsonObject, warn: Warn | undefined): JsonObject {
    const carried = bodyOf((carry(this.layout, this.#move(body) ?? {}) ?? {}) as JsonObject);
    const { run, runName } = this.definition;
    if (!run) return carried;
    try {
      const target = objectOf(envelope, this.to, carried);
      // The function gets a copy of the source, with sorted keys, so that it cannot change the caller's.
      const source = objectOf(envelope, this.from, sortedCopy(body) as JsonObject);
      const result = run(source, target);
      if (result instanceof Promise) {
        // The failure is reported here. Left unhandled, a rejection would end the process as well.
        result.catch(() => {});
        throw new ConversionError("It returned a promise, but a conversion function must be synchronous.");
      }
      if (isReplacement(result, target))
        throw new ConversionError(
          "It returned a new object, but a conversion function must change its target in place.",
        );
      return this.#readTarget(envelope, target, warn);
    } catch (cause) {
      throw new ConversionError(`${runName} failed: ${messageOf(cause)}`, { cause });
    }
  }

  #readTarget(envelope: Envelope, target: JsonObject, warn: Warn | undefined): JsonObject {
    const { runName } = this.definition;
    if (warn && isJsonObject(target.metadata)) {
      const written = copyOf(fixedMetadataOf(target));
      for (const key of Object.keys({ ...envelope.metadata, ...written })) {
        const [before, after] = [envelope.metadata[key], written[key]] as (JsonValue | undefined)[];
        const message = `${runName} changed metadata.${key}, but only labels and annotations can change.`;
        if (!isSame(before, after)) warn("metadata-ignored", ["metadata", key], message);
      }
    }
    const pruned = prune(this.layout, bodyOf(target), (path) => {
      warn?.("unknown-field", path, `${runName} set ${showPath(path)}, which is not a field of ${this.to}.`);
      return undefined;
    });
    return bodyOf(pruned as JsonObject);
  }
}
