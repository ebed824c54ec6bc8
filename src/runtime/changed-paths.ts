import { propertyPath } from "../core/field-path.js";
import { isJsonList, isJsonObject, ownValue } from "../core/json.js";
import { compareText } from "../core/order.js";

/** The server's own records, which move with a write and are no reason for one. */
const BOOKKEEPING = new Set(["metadata.managedFields", "metadata.resourceVersion", "metadata.generation"]);

/** Where two states of an object differ. A map that comes or goes is named by its entries. */
export function changedPaths(before: unknown, after: unknown, path = ""): string[] {
  if (before === after || BOOKKEEPING.has(path)) return [];
  if (isJsonList(before) && isJsonList(after)) {
    const longer = before.length > after.length ? before : after;
    return longer.flatMap((_item, index) => {
      const itemPath = `${path}[${index}]`;
      return index in before && index in after ? changedPaths(before[index], after[index], itemPath) : [itemPath];
    });
  }
  const [was, is] = [before, after].map((value) => (value === undefined ? {} : value));
  if (!isJsonObject(was) || !isJsonObject(is)) return [path];
  const keys = Object.keys({ ...was, ...is }).sort(compareText);
  if (keys.length === 0) return before && after ? [] : [path];
  return keys.flatMap((key) => changedPaths(ownValue(was, key), ownValue(is, key), propertyPath(path, key)));
}
