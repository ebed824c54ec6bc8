// Puts saved values back where nobody has edited what they stand for.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, ownValue } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import type { DocumentPath } from "../../core/path.js";
import { itemNames, keyText, savedNames } from "./item-names.js";
import {
  defaultedItems,
  isBranch,
  isFieldStep,
  isItemStep,
  ORDER,
  type Patch,
  patchOf,
  type Returned,
  returnedMember,
  type SavedOrder,
  savedValueOf,
} from "./patch.js";
import { itemShape, memberShape, type Shape } from "./shape.js";
import { isSame, type Members, setMember } from "./values.js";

type List = readonly JsonValue[];

/** Neither method may keep `path`, which changes as the walk goes on. */
export interface PatchVisitor {
  /**
   * Decides whether to restore a value, or for `undefined` to remove one. `shape` is missing for a field that the
   * schema does not have. The calls come in the same order whatever the answers are.
   */
  accepts(path: DocumentPath, shape: Shape | undefined, value: MaybeJson): boolean;
  /** Is told of each object or list in which something was restored. */
  changed(path: DocumentPath, shape: Shape, before: JsonValue, after: JsonValue): void;
}

interface NamedItem {
  readonly name: string | undefined;
  readonly value: JsonValue;
}

/** Puts the known items back in their order, unless someone has reordered them. New items keep their positions. */
function inSavedOrder(items: readonly NamedItem[], order: SavedOrder): readonly NamedItem[] {
  const byName = new Map(items.map((item) => [item.name, item]));
  const present = (names: readonly string[]): NamedItem[] =>
    [...new Set(names)].flatMap((name) => byName.get(name) ?? []);
  const [expected, wanted] = [present(order.replaces), present(order.value)];
  const known = new Set(wanted);
  const slots = items.filter((item) => known.has(item));
  if (slots.length !== expected.length || slots.some((item, index) => item !== expected[index])) return items;
  let next = 0;
  return items.map((item) => (known.has(item) ? (wanted[next++] ?? item) : item));
}

function withInsertions(items: List, insertions: readonly { index: number; value: JsonValue }[]): List {
  const result: JsonValue[] = [];
  let next = 0;
  for (const { index, value } of insertions.toSorted((a, b) => a.index - b.index)) {
    while (result.length < index && next < items.length) result.push(items[next++] ?? null);
    result.push(value);
  }
  return result.concat(items.slice(next));
}

class PatchWalk {
  readonly #path: (string | number)[] = [];

  constructor(private readonly visitor: PatchVisitor) {}

  apply(shape: Shape | undefined, patch: Patch, returned: Returned): MaybeJson {
    const { plain } = returned;
    if (!isBranch(patch)) return this.#restoreValue(shape, patch, returned);
    // A parent that was removed stays removed.
    if (!shape || typeof plain !== "object" || plain === null) return plain;
    const result = isJsonList(plain)
      ? this.#applyToList(shape, patch, plain, returned.defaulted)
      : this.#applyToObject(shape, patch, plain, returned);
    if (result !== plain) this.visitor.changed(this.#path, shape, plain, result);
    return result;
  }

  #at<Result>(step: string | number, work: () => Result): Result {
    this.#path.push(step);
    const result = work();
    this.#path.pop();
    return result;
  }

  #restoreValue(shape: Shape | undefined, patch: Patch, returned: Returned): MaybeJson {
    const { value, replaces } = savedValueOf(patch);
    const { plain, defaulted } = returned;
    if (isSame(defaulted, replaces)) return this.visitor.accepts(this.#path, shape, value) ? value : plain;
    // An edit has made an object where a whole one was saved. The saved fields that it did not touch still come back.
    const before = replaces ?? {};
    if (!shape || !isJsonObject(value) || !isJsonObject(plain) || !isJsonObject(before)) return plain;
    const ofFields = patchOf(shape, value, { plain: {}, defaulted: before });
    return ofFields === undefined ? plain : this.apply(shape, ofFields, returned);
  }

  #applyToObject(shape: Shape, patch: JsonObject, plain: JsonObject, returned: Returned): JsonObject {
    let copy: Members | undefined;
    for (const step of Object.keys(patch).filter(isFieldStep)) {
      const key = step.slice(1);
      const member = returnedMember(returned, key);
      const value = this.#at(key, () => this.apply(memberShape(shape, key), patch[step] ?? null, member));
      if (value === member.plain) continue;
      copy ??= { ...plain };
      if (value === undefined) delete copy[key];
      else setMember(copy, key, value);
    }
    return copy ?? plain;
  }

  #applyToList(shape: Shape, patch: JsonObject, plain: List, allDefaulted: MaybeJson): List {
    const defaulted = defaultedItems(plain, allDefaulted);
    const steps = Object.keys(patch).filter(isItemStep);
    const current = itemNames(shape.keys, defaulted);
    const areAlike = (names: readonly string[]): boolean =>
      names.every((name) => isSame(patch[name], patch[names[0] ?? ""]));
    const names = savedNames(
      current,
      steps.filter((step) => step.endsWith("]")),
      areAlike,
    );

    const patched = plain.map((item, index) => {
      const saved = ownValue(patch, names[index] ?? "");
      const returned = { plain: item, defaulted: defaulted[index] };
      const value = saved === undefined ? item : this.#at(index, () => this.apply(itemShape(shape), saved, returned));
      return { name: current[index], value };
    });
    let items: readonly NamedItem[] = patched.filter(
      (item): item is typeof item & NamedItem => item.value !== undefined,
    );
    const order = patch[ORDER] as SavedOrder | undefined;
    if (order && this.visitor.accepts(this.#path, shape, undefined)) items = inSavedOrder(items, order);
    const insertions = this.#missingItems(
      shape,
      steps.filter((step) => !step.endsWith("]")).map((step) => patch[step] ?? null),
      plain,
    );
    const result = withInsertions(
      items.map(({ value }) => value),
      insertions,
    );
    return result.length === plain.length && result.every((item, index) => item === plain[index]) ? plain : result;
  }

  /** The saved items that did not come back, but for those whose key an edit has taken. */
  #missingItems(shape: Shape, patches: readonly Patch[], plain: List): { index: number; value: JsonValue }[] {
    if (patches.length === 0) return [];
    const isKeyed = shape.schema["x-kubernetes-list-type"] === "map";
    const taken = new Set(isKeyed ? plain.map((item) => keyText(shape.keys, item)) : []);
    taken.delete("");
    return patches.map(savedValueOf).flatMap(({ value, index = plain.length }) => {
      if (value === undefined || taken.has(keyText(shape.keys, value))) return [];
      return this.#at(index, () => this.visitor.accepts(this.#path, itemShape(shape), value)) ? { index, value } : [];
    });
  }
}

/** The result shares its unchanged parts with `returned.plain`, and is that very value if nothing was restored. */
export function applyPatch(shape: Shape, patch: Patch, returned: Returned, visitor: PatchVisitor): MaybeJson {
  return new PatchWalk(visitor).apply(shape, patch, returned);
}
