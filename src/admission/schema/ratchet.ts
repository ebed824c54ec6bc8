// On an update, the server forgives what is wrong with a value that it can pair with an equal old one.
import type { Schema } from "../../model/crd.js";
import { canonicalText, isJsonList, isJsonObject, ownValue, sameJson, type JsonValue } from "../../model/json.js";
import { childrenOf, type Child } from "../children.js";
import { keyOf } from "../list-types.js";

/** Nothing, unless every key field holds a scalar. */
function identityOf(list: Schema, item: JsonValue): string | undefined {
  const parts = Object.values(keyOf(list, item));
  const isComplete = parts.length === list["x-kubernetes-list-map-keys"]?.length;
  return isComplete && parts.every((part) => typeof part !== "object") ? canonicalText(parts) : undefined;
}

/** Finds each child's old value: a member by its name, an item of a `map` list by its key, and no other item. */
export function counterparts(schema: Schema, old: JsonValue | undefined): (child: Child) => JsonValue | undefined {
  if (isJsonObject(old)) return ({ step }) => (typeof step === "string" ? ownValue(old, step) : undefined);
  if (!isJsonList(old) || schema["x-kubernetes-list-type"] !== "map") return () => undefined;
  // Of two items with one key, the first counts.
  const items = new Map(old.toReversed().map((item) => [identityOf(schema, item), item]));
  items.delete(undefined);
  return ({ value }) => items.get(identityOf(schema, value));
}

/** An object with a field that has no schema never counts as unchanged. A `map` list may be in another order. */
export function isUnchanged(schema: Schema, value: JsonValue, old: JsonValue | undefined): boolean {
  const areObjects = isJsonObject(value) && isJsonObject(old);
  const areKeyedLists = isJsonList(value) && isJsonList(old) && schema["x-kubernetes-list-type"] === "map";
  if (!areObjects && !areKeyedLists) return sameJson(value, old);
  const children = childrenOf(schema, value);
  const oldOf = counterparts(schema, old);
  return (
    [value, old].every((each) => Object.keys(each).length === children.length) &&
    children.every((child) => isUnchanged(child.schema, child.value, oldOf(child)))
  );
}
