// Finds the items of a list without keys again after an edit, by their content and their neighbours. Where an item may
// have been either edited or replaced, it does not guess.
import { isJsonList, isJsonObject, type JsonValue } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import { groupBy } from "../../core/order.js";
import { shortHash } from "../../core/short-hash.js";
import { stemOf } from "./item-names.js";
import { ANYTHING, itemLayout, memberLayout, type SchemaLayout } from "./layout.js";
import { isSame } from "./values.js";

const MARK_LENGTH = 5;
const MARKS_OF_AN_ITEM = 12;
const ROUNDS = 3;

/** SHA-256 for each field would take most of a conversion's time. */
const markOf = (text: string): string => shortHash(text).slice(-MARK_LENGTH);

/** An item's marks: a short hash of each scalar in it. Default values get none, since they do not identify an item. */
function marksOf(layout: SchemaLayout, value: JsonValue, path = "", marks = new Set<string>()): Set<string> {
  if (isJsonList(value)) for (const item of value) marksOf(itemLayout(layout), item, path, marks);
  else if (isJsonObject(value))
    for (const key of Object.keys(value))
      marksOf(memberLayout(layout, key) ?? ANYTHING, value[key] ?? null, `${path}.${key}`, marks);
  else if (!isSame(value, layout.schema.default)) marks.add(markOf(`${path}=${String(value)}`));
  return marks;
}

/** The outline that is saved to recognize a list's items later: each item's name, followed by some of its marks. */
export function outlineOf(list: SchemaLayout, names: readonly string[], items: readonly JsonValue[]): string[] {
  return items.map(
    (item, index) => names[index] + [...marksOf(itemLayout(list), item)].sort().slice(0, MARKS_OF_AN_ITEM).join(""),
  );
}

export const isOutline = (value: MaybeJson): value is readonly string[] =>
  isJsonList(value) && value.every((entry) => typeof entry === "string");

interface Item {
  readonly name: string;
  readonly marks: readonly string[];
  /** An item and its partner have the same number. */
  pair?: number;
  /** The numbers of the nearest paired items, or -1 at an end of the list. */
  previous: number;
  next: number;
}

const itemOf = (name: string, marks: readonly string[]): Item => ({ name, marks, previous: -1, next: -1 });

function readEntry(entry: string): Item {
  const end = entry.lastIndexOf("]") + 1;
  return itemOf(entry.slice(0, end), entry.slice(end).match(new RegExp(`.{${MARK_LENGTH}}`, "g")) ?? []);
}

/** Returns the unpaired items, after recording each item's nearest paired neighbours. */
function unpaired(items: readonly Item[]): Item[] {
  let [previous, next] = [-1, -1];
  for (const item of items) [item.previous, previous] = [previous, item.pair ?? previous];
  for (const item of items.toReversed()) [item.next, next] = [next, item.pair ?? next];
  return items.filter(({ pair }) => pair === undefined);
}

/** The item that has each mark, or `null` if several do. */
function holders(items: readonly Item[]): Map<string, Item | null> {
  const found = new Map<string, Item | null>();
  for (const item of items) for (const mark of item.marks) found.set(mark, found.has(mark) ? null : item);
  return found;
}

interface Likeness {
  readonly before: Item;
  readonly after: Item;
  readonly marks: readonly string[];
}

/** For each old item, the new ones with which it shares the most marks that no other item has. */
function closestItems(before: readonly Item[], after: readonly Item[]): Likeness[][] {
  const [old, current] = [holders(before), holders(after)];
  return before.map((item) => {
    const shared = new Map<Item, string[]>();
    for (const mark of item.marks) {
      const other = old.get(mark) && current.get(mark);
      if (other) shared.set(other, [...(shared.get(other) ?? []), mark]);
    }
    const most = Math.max(0, ...[...shared.values()].map(({ length }) => length));
    return [...shared].flatMap(([other, marks]) =>
      marks.length === most ? { before: item, after: other, marks } : [],
    );
  });
}

class Matching {
  #pairs = 0;

  constructor(
    private readonly before: readonly Item[],
    private readonly after: readonly Item[],
  ) {}

  #pair(before: Item, after: Item): void {
    before.pair = after.pair = this.#pairs++;
  }

  /** Groups the unpaired items of both lists by a text, and pairs in their order those groups that `fits` accepts. */
  pairGroups(textOf: (item: Item) => string, fits: (before: readonly Item[], after: readonly Item[]) => boolean): void {
    const groups = groupBy(unpaired(this.after), textOf);
    for (const [text, before] of groupBy(unpaired(this.before), textOf)) {
      const after = groups.get(text) ?? [];
      if (!fits(before, after)) continue;
      for (const [turn, item] of after.entries()) if (before[turn]) this.#pair(before[turn], item);
    }
  }

  /**
   * Pairs items by their unique marks. One whose neighbours changed must have kept most of its marks, including a
   * unique one.
   */
  pairClosest(): boolean {
    const pairsBefore = this.#pairs;
    const ofAll = holders(this.before);
    const closest = closestItems(unpaired(this.before), unpaired(this.after));
    // An old item that matches several new ones equally well gets a lower weight.
    const weighed = closest.flatMap((each) =>
      each.map((likeness) => ({ ...likeness, weight: likeness.marks.length - (each.length > 1 ? 0.5 : 0) })),
    );
    const claims = new Map<Item, typeof weighed>();
    for (const claim of weighed) claims.set(claim.after, [...(claims.get(claim.after) ?? []), claim]);
    for (const candidates of claims.values()) {
      const [best, second] = candidates.sort((a, b) => b.weight - a.weight);
      if (!best || best.weight < best.marks.length || best.weight === second?.weight) continue;
      const { before, after, marks } = best;
      const hasNeighbour = before.previous === after.previous || before.next === after.next;
      const isMostlySame = 2 * marks.length > before.marks.length && marks.some((mark) => ofAll.get(mark));
      if (hasNeighbour || isMostlySame) this.#pair(before, after);
    }
    return this.#pairs > pairsBefore;
  }

  /** Pairs items that are between the same neighbours, if each has something in common with the one at its position. */
  pairInPlace(): void {
    const contested = new Set(
      closestItems(unpaired(this.before), unpaired(this.after)).flatMap((each) => each[0]?.before ?? []),
    );
    const isAlike = (before: Item, after: Item | undefined): boolean =>
      !contested.has(before) &&
      after !== undefined &&
      (stemOf(before.name) === stemOf(after.name) || before.marks.some((mark) => after.marks.includes(mark)));
    this.pairGroups(
      ({ previous, next }) => `${previous} ${next}`,
      (before, after) => before.length === after.length && before.every((item, turn) => isAlike(item, after[turn])),
    );
  }

  /** The unpaired old items that an unpaired new item resembles, or has taken the position of. */
  unclear(): Item[] {
    const tracesOf = ({ name, marks, previous, next }: Item): string[] => [
      ...marks,
      stemOf(name),
      `<${previous}`,
      `>${next}`,
    ];
    const traces = new Set(unpaired(this.after).flatMap(tracesOf));
    const kept = new Set(this.after.map(({ name }) => stemOf(name)));
    return unpaired(this.before).filter(
      (item) => tracesOf(item).some((trace) => traces.has(trace)) && (traces.size > 0 || kept.has(stemOf(item.name))),
    );
  }
}

export interface MatchedItems {
  /** For each item, the name that it had when values were saved. */
  readonly names: readonly (string | undefined)[];
  /** The saved names for which it is unclear whether their item still exists. */
  readonly unclear: ReadonlySet<string>;
}

export interface CurrentList {
  readonly layout: SchemaLayout;
  readonly names: readonly string[];
  readonly items: readonly JsonValue[];
}

/** `areAlike` says whether the same values were saved for these items, so that it does not matter which is which. */
export function matchItems(
  outline: readonly string[],
  { layout, names, items }: CurrentList,
  areAlike: (names: readonly string[]) => boolean,
): MatchedItems {
  if (outline.length === names.length && names.every((name, index) => outline[index]?.startsWith(name)))
    return { names, unclear: new Set() };
  const before = outline.map(readEntry);
  const after = items.map((item, index) => itemOf(names[index] ?? "", [...marksOf(itemLayout(layout), item)]));
  const matching = new Matching(before, after);
  const contentOf = ({ name }: Item): string => stemOf(name);

  matching.pairGroups(contentOf, (old, current) => old.length === current.length);
  for (let round = 0; round < ROUNDS && matching.pairClosest(); round++);
  matching.pairInPlace();
  matching.pairGroups(
    contentOf,
    (old, current) => old.length <= current.length || areAlike(old.map(({ name }) => name)),
  );

  const nameOfPair = new Map(before.flatMap(({ pair, name }) => (pair === undefined ? [] : [[pair, name]])));
  return {
    names: after.map(({ pair = -1 }) => nameOfPair.get(pair)),
    unclear: new Set(matching.unclear().map(({ name }) => name)),
  };
}
