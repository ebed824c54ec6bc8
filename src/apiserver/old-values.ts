// Upstream: apiserver/pkg/cel/common/equality.go CorrelatedObject
// Upstream: apiserver/pkg/cel/common/maplist.go MakeMapList
//
// How the server pairs the parts of a value with those of its old value, for transition rules and ratcheting.
import { compactText, isJsonList, isJsonObject, type JsonValue, ownValue, sameJson } from "../core/json.js";
import type { Schema } from "../schema/crd.js";
import { type ChildValue, memberSchemaOf } from "../schema/walk.js";

type Old = JsonValue | undefined;

/** Finds an item's old value by its keys. Only the items of a list of type `map` have keys. */
export function oldItemFinder(schema: Schema, oldList: Old): (item: JsonValue) => Old {
  const keys = schema["x-kubernetes-list-map-keys"];
  if (keys === undefined || !isJsonList(oldList)) return () => undefined;
  const keyOf = (item: JsonValue): string | undefined => {
    const values = keys.map((key) => (isJsonObject(item) ? ownValue(item, key) : undefined));
    return values.some((value) => value === undefined || typeof value === "object") ? undefined : compactText(values);
  };
  // Of two items with one key, the first counts.
  const byKey = new Map(oldList.toReversed().map((item) => [keyOf(item), item]));
  byKey.delete(undefined);
  return (item) => byKey.get(keyOf(item));
}

/** Finds each child's old value: a member's by its name, and an item's by its keys. */
export function oldChildFinder(schema: Schema, old: Old): (child: ChildValue) => Old {
  if (isJsonObject(old)) return ({ step }) => (typeof step === "string" ? ownValue(old, step) : undefined);
  const oldItem = oldItemFinder(schema, old);
  return ({ value }) => oldItem(value);
}

/** The order of a list of type `map` does not count. A field without a schema always counts as changed. */
export function isUnchanged(schema: Schema | undefined, value: Old, old: Old): boolean {
  if (schema === undefined || old === undefined) return false;
  if (isJsonList(value) && isJsonList(old) && schema["x-kubernetes-list-type"] === "map") {
    const oldItem = oldItemFinder(schema, old);
    return value.length === old.length && value.every((item) => isUnchanged(schema.items, item, oldItem(item)));
  }
  if (!isJsonObject(value) || !isJsonObject(old)) return sameJson(value, old);
  const entries = Object.entries(value);
  return (
    entries.length === Object.keys(old).length &&
    entries.every(([key, member]) => isUnchanged(memberSchemaOf(schema, key), member, ownValue(old, key)))
  );
}
