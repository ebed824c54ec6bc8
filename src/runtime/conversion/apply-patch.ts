// Restores saved values, except where the fields that replaced them have been edited.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, ownValue, setMember } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import type { DocumentPath } from "../../core/path.js";
import { type ImpliedParents, lacksRequiredField } from "./implied-parents.js";
import { isNamedByContent, itemNames, keyText, savedNames } from "./item-names.js";
import { itemLayout, memberLayout, type SchemaLayout, withDefaults } from "./layout.js";
import { type CurrentList, isOutline, type MatchedItems, matchItems } from "./match-items.js";
import {
  defaultedItems,
  isBranch,
  isFieldStep,
  isItemStep,
  ORDER,
  OUTLINE,
  type Patch,
  patchOf,
  type Returned,
  returnedMember,
  type SavedOrder,
  savedValueOf,
} from "./patch.js";
import { isSame, memberOf, type Members } from "./values.js";

type List = readonly JsonValue[];

/** No method may keep `path` or `steps`, which change as the walk goes on. */
export interface PatchVisitor {
  readonly impliedParents: ImpliedParents;
  /**
   * Decides whether to restore a value, or for `undefined` to remove one. `layout` is missing for a field that the
   * schema does not have. The calls come in the same order whatever the answers are.
   */
  accepts(path: DocumentPath, layout: SchemaLayout | undefined, value: MaybeJson): boolean;
  /** Called for each object or list in which something was restored. */
  changed(path: DocumentPath, layout: SchemaLayout, before: MaybeJson, after: JsonValue): void;
  /**
   * Called for each part of the patch whose target is gone. `isUnclear` is true if an edited item might be that target.
   */
  unused(steps: readonly string[], patch: Patch, isUnclear: boolean): void;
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

function findItems(patch: JsonObject, saved: readonly string[], list: CurrentList): MatchedItems {
  const areAlike = (names: readonly string[]): boolean =>
    names.every((name) => isSame(patch[name], patch[names[0] ?? ""]));
  const outline = memberOf(patch[OUTLINE], "replaces");
  if (isOutline(outline)) return matchItems(outline, list, areAlike);
  // Without an outline, any item for which nothing is saved may be an edited one.
  const names = savedNames(list.names, saved, areAlike);
  const isByContent = (name: string): boolean => isNamedByContent(list.layout.keys, name);
  const others = list.names.filter((_, index) => ownValue(patch, names[index] ?? "") === undefined);
  const hasOtherByContent = others.some(isByContent);
  return {
    names,
    unclear: new Set(saved.filter((name) => hasOtherByContent || (others.length > 0 && isByContent(name)))),
  };
}

class PatchWalk {
  readonly #path: (string | number)[] = [];
  readonly #steps: string[] = [];

  constructor(private readonly visitor: PatchVisitor) {}

  apply(layout: SchemaLayout | undefined, patch: Patch, returned: Returned): MaybeJson {
    const { plain } = returned;
    if (!isBranch(patch)) return this.#restoreValue(layout, patch, returned);
    if (layout && plain === undefined && this.visitor.impliedParents.has(layout))
      return this.#restoreImpliedParent(layout, patch);
    // A parent that was removed stays removed.
    if (!layout || typeof plain !== "object" || plain === null) return this.#leaveUnused(patch, plain);
    const result = isJsonList(plain)
      ? this.#applyToList(layout, patch, plain, returned.defaulted)
      : this.#applyToObject(layout, patch, plain, returned);
    if (result !== plain) this.visitor.changed(this.#path, layout, plain, result);
    return result;
  }

  /** Descends by `key` in the value, and by `step` in the patch. */
  #at<Result>(key: string | number, step: string, work: () => Result): Result {
    this.#path.push(key);
    this.#steps.push(step);
    const result = work();
    this.#path.pop();
    this.#steps.pop();
    return result;
  }

  #leaveUnused(patch: Patch, plain: MaybeJson): MaybeJson {
    this.visitor.unused(this.#steps, patch, false);
    return plain;
  }

  /** The object stays for its saved fields. Defaults alone keep only a moved one that lacks no required field. */
  #restoreImpliedParent(layout: SchemaLayout, patch: JsonObject): MaybeJson {
    const result = this.#applyToObject(layout, patch, {}, { plain: {}, defaulted: {} });
    const hasOnlyDefaults = isSame(withDefaults(layout, result), withDefaults(layout, {}));
    const keepsDefaults = this.visitor.impliedParents.get(layout) === "move" && !lacksRequiredField(layout, result);
    if (isSame(result, {}) || (hasOnlyDefaults && !keepsDefaults)) return undefined;
    this.visitor.changed(this.#path, layout, undefined, result);
    return result;
  }

  #restoreValue(layout: SchemaLayout | undefined, patch: Patch, returned: Returned): MaybeJson {
    const { value, replaces } = savedValueOf(patch);
    const { plain, defaulted } = returned;
    if (isSame(defaulted, replaces)) return this.visitor.accepts(this.#path, layout, value) ? value : plain;
    // A whole object was saved, and an edit has since created one here. The saved fields that it did not set are
    // restored.
    const before = replaces ?? {};
    if (!layout || !isJsonObject(value) || !isJsonObject(plain) || !isJsonObject(before))
      return this.#leaveUnused(patch, plain);
    const ofFields = patchOf(layout, value, { plain: {}, defaulted: before });
    return ofFields === undefined ? plain : this.apply(layout, ofFields, returned);
  }

  #applyToObject(layout: SchemaLayout, patch: JsonObject, plain: JsonObject, returned: Returned): JsonObject {
    let copy: Members | undefined;
    for (const step of Object.keys(patch).filter(isFieldStep)) {
      const key = step.slice(1);
      const member = returnedMember(returned, key);
      const value = this.#at(key, step, () => this.apply(memberLayout(layout, key), patch[step] ?? null, member));
      if (value === member.plain) continue;
      copy ??= { ...plain };
      if (value === undefined) delete copy[key];
      else setMember(copy, key, value);
    }
    return copy ?? plain;
  }

  #applyToList(layout: SchemaLayout, patch: JsonObject, plain: List, allDefaulted: MaybeJson): List {
    const defaulted = defaultedItems(plain, allDefaulted);
    const steps = Object.keys(patch).filter(isItemStep);
    const current = itemNames(layout.keys, defaulted);
    const ofItems = steps.filter((step) => step.endsWith("]"));
    const { names, unclear } = findItems(patch, ofItems, { layout, names: current, items: defaulted });
    const found = new Set(names);
    for (const step of ofItems)
      if (!found.has(step)) this.visitor.unused([...this.#steps, step], patch[step] ?? null, unclear.has(step));

    const patched = plain.map((item, index) => {
      const name = names[index] ?? current[index];
      const saved = ownValue(patch, names[index] ?? "");
      if (saved === undefined) return { name, value: item };
      const returned = { plain: item, defaulted: defaulted[index] };
      return { name, value: this.#at(index, name ?? "", () => this.apply(itemLayout(layout), saved, returned)) };
    });
    let items: readonly NamedItem[] = patched.filter(
      (item): item is typeof item & NamedItem => item.value !== undefined,
    );
    const order = patch[ORDER] as SavedOrder | undefined;
    if (order && this.visitor.accepts(this.#path, layout, undefined)) items = inSavedOrder(items, order);
    const insertions = this.#missingItems(
      layout,
      steps.filter((step) => !step.endsWith("]")).map((step) => [step, patch[step] ?? null] as const),
      plain,
    );
    const result = withInsertions(
      items.map(({ value }) => value),
      insertions,
    );
    return result.length === plain.length && result.every((item, index) => item === plain[index]) ? plain : result;
  }

  /** The saved items that the conversion dropped, except those whose key an edited item now has. */
  #missingItems(
    layout: SchemaLayout,
    patches: readonly (readonly [string, Patch])[],
    plain: List,
  ): { index: number; value: JsonValue }[] {
    if (patches.length === 0) return [];
    const isKeyed = layout.schema["x-kubernetes-list-type"] === "map";
    const taken = new Set(isKeyed ? plain.map((item) => keyText(layout.keys, item)) : []);
    taken.delete("");
    return patches.flatMap(([step, patch]) => {
      const { value, index = plain.length } = savedValueOf(patch);
      if (value === undefined) return [];
      return this.#at(index, step, () => {
        if (!taken.has(keyText(layout.keys, value)))
          return this.visitor.accepts(this.#path, itemLayout(layout), value) ? { index, value } : [];
        this.visitor.unused(this.#steps, patch, false);
        return [];
      });
    });
  }
}

/** The result shares its unchanged parts with `returned.plain`, and is that very value if nothing was restored. */
export function applyPatch(layout: SchemaLayout, patch: Patch, returned: Returned, visitor: PatchVisitor): MaybeJson {
  return new PatchWalk(visitor).apply(layout, patch, returned);
}
