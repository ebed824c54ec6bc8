// Structural sharing. A result that is cached by an object's identity then outlives an edit elsewhere in the document.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, mapMembers, ownValue } from "./json.js";
import { remembered } from "./memoize.js";

function hasSameMembers(a: JsonObject, b: JsonObject): boolean {
  const [keys, others] = [Object.keys(a), Object.keys(b)];
  return keys.length === others.length && keys.every((key, index) => key === others[index] && a[key] === b[key]);
}

/** Returns a value equal to `next`, with its keys in the same order, whose unchanged parts are those of `previous`. */
export function shareUnchanged<Value extends JsonValue>(previous: Value, next: Value): Value {
  // A schema that many fields use is compared once.
  const shared = new Map<JsonObject, JsonValue>();

  function shareMembers(old: JsonObject, object: JsonObject): JsonObject {
    const copy = mapMembers(object, (member, key) => share(ownValue(old, key), member));
    return hasSameMembers(copy, old) ? old : copy;
  }

  function share(old: JsonValue | undefined, value: JsonValue): JsonValue {
    if (old === value) return old;
    if (isJsonObject(old) && isJsonObject(value)) return remembered(shared, value, () => shareMembers(old, value));
    // A string that was cut from a source would keep that whole text alive, once for each edit. A copy does not.
    if (!isJsonList(old) || !isJsonList(value)) return structuredClone(value);
    const items = value.map((item, index) => share(old[index], item));
    return items.length === old.length && items.every((item, index) => item === old[index]) ? old : items;
  }
  return share(previous, next) as Value;
}
