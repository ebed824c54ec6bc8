// Upstream: apiserver/pkg/cel/common/valuesunstructured.go unstructuredList, unstructuredSetList, unstructuredMapList
// Upstream: apiserver/pkg/cel/common/valuesreflect.go addToSetList, addToMapList
//
// `==` and `+` with one of the resource's lists on the left. Its list type decides what they do.
import type { JsonValue } from "../../../core/json.js";
import type { Release } from "../../../core/release.js";
import { escapeName } from "../../../schema/cel-names.js";
import type { Schema } from "../../../schema/crd.js";
import { LIST_MAP_KEYS, LIST_TYPE } from "../../../schema/keywords.js";
import { hasFeature } from "../../features.js";
import { EvaluationError, Panic, Undecided } from "../problems.js";
import { withoutSchema } from "./untyped-data.js";
import { Boxed, fingerprint, List, Mapping, Timestamp, Unreadable, type Value } from "./values.js";

type Equal = (a: Value | undefined, b: Value | undefined) => boolean;

export class DataList extends List {
  /** The keys of a set. Older servers keep them between operations, and `+` adds to them. */
  #members: Set<string> | undefined;

  constructor(
    items: Value[],
    private readonly schema: Schema,
    private readonly release: Release,
    /** It is absent in the result of `+`. */
    override readonly data?: readonly JsonValue[],
  ) {
    super(items);
  }

  get isKeyed(): boolean {
    return this.schema[LIST_TYPE] === "set" || this.schema[LIST_TYPE] === "map";
  }

  /** The server converts a field anew each time that it is read, so what `+` left in a set is gone. */
  afresh(): DataList {
    return this.schema[LIST_TYPE] === "set" ? new DataList(this.items, this.schema, this.release, this.data) : this;
  }

  /** For a keyed list and another of its length. Older servers let `other` repeat one item and lack another. */
  hasSameItems(other: List, equal: Equal): boolean {
    const isSet = this.schema[LIST_TYPE] === "set";
    const keyOf = (item: Value): string => (isSet ? this.#keyInSet(item) : this.#keyInMap(item, "=="));
    const byKey = new Map(this.items.map((item) => [keyOf(item), item]));
    const isOurs = (item: Value): boolean =>
      isSet ? (this.#members ?? byKey).has(keyOf(item)) : equal(byKey.get(keyOf(item)), item);
    return other.items.every(isOurs) && (!this.#isCorrected || new Set(other.items.map(keyOf)).size === byKey.size);
  }

  plus(other: List): List {
    const added = this.#isCorrected ? other.items : other.items.map(readAgain);
    const listType = this.schema[LIST_TYPE];
    const items =
      listType === "set" ? this.#union(other) : listType === "map" ? this.#merge(added) : this.items.concat(added);
    return this.isKeyed || !this.#isCorrected ? new DataList(items, this.schema, this.release) : new List(items);
  }

  get #isCorrected(): boolean {
    return hasFeature(this.release, "correctedListOperations");
  }

  #union({ items: added }: List): Value[] {
    const members = this.#members ?? new Set(this.items.map((item) => this.#keyInSet(item)));
    if (!this.#isCorrected) this.#members = members;
    const isNew = (item: Value): boolean => members.size < members.add(this.#keyInSet(item)).size;
    return this.items.concat(added.filter(isNew));
  }

  /** An added item replaces the one on the left that has its key. */
  #merge(added: readonly Value[]): Value[] {
    const items = [...this.items];
    const indices = new Map(items.map((item, index) => [this.#keyInMap(item, "+"), index]));
    for (const item of added) items[indices.get(this.#keyInMap(item, "+")) ?? items.length] = item;
    return items;
  }

  /** Older servers look a CEL value up among the set's JSON items, which works only if conversion changes nothing. */
  #keyInSet(item: Value): string {
    if (item instanceof Mapping || item instanceof List) {
      const message = "a set of objects or lists cannot be compared or added to";
      throw this.#isCorrected ? new EvaluationError(message) : new Panic(message);
    }
    const isDoubtful = this.#isCorrected
      ? item instanceof Timestamp && item.offset !== 0
      : item instanceof Boxed || item instanceof Uint8Array || Number.isInteger(item);
    if (isDoubtful) throw new Undecided("the server may find two equal sets of numbers, times or bytes unequal");
    return fingerprint(item);
  }

  /**
   * The server looks for a key in the JSON under its escaped name, so a key such as `namespace` counts as absent. Newer
   * servers find it for `+`, and in its result.
   */
  #keyInMap(item: Value, operator: "==" | "+"): string {
    const findsEscaped = this.#isCorrected && (operator === "+" || this.data === undefined);
    const object = findsEscaped ? item : withoutSchema(item);
    const keys = this.schema[LIST_MAP_KEYS] ?? [];
    return keys.map((key) => fingerprint(object instanceof Mapping ? object.get(escapeName(key) ?? key) : item)).join();
  }
}

/** A list with an item of the wrong type, which ratcheting lets stay. The server fails only where a rule reads that item. */
export class MistypedList extends List {
  constructor(
    override readonly data: readonly JsonValue[],
    private readonly cause: string,
  ) {
    super([]);
  }

  override get items(): Value[] {
    throw new Undecided(this.cause);
  }

  override get size(): number {
    return this.data.length;
  }
}

/** Older servers read each added item by the list's schema, which fails unless the item is still plain JSON. */
function readAgain(item: Value): Value {
  const isJson = item instanceof Boxed ? item.data !== undefined : !(item instanceof Uint8Array);
  return isJson ? item : new Unreadable();
}
