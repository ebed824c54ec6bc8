// The server looks for conflicts in what it is sent, but stores what it has decoded. That lacks `nullable: false`,
// `required: []` and every other empty value, and has its bounds rounded. So a file can conflict with its own result.
import { isJsonObject, type JsonObject, type JsonValue, ownValue } from "../../core/json.js";
import type { Crd } from "../../schema/crd.js";

/** Each list of a CRD's spec is one field, so only maps are entered. What the server has added to a map is left out. */
function narrowed(stored: JsonObject, sent: JsonObject): JsonObject {
  const entries = Object.entries(sent).flatMap(([key, value]): [string, JsonValue][] => {
    const kept = ownValue(stored, key);
    if (value === undefined || kept === undefined) return [];
    return [[key, isJsonObject(kept) && isJsonObject(value) ? narrowed(kept, value) : kept]];
  });
  return Object.fromEntries(entries);
}

/** The fields of `desired`, with the values that they have in `result`, which a forced dry run of it gave. */
export function inStoredForm(desired: Crd, result: Crd): Crd {
  return { ...desired, spec: narrowed(result.spec, desired.spec) as Crd["spec"] };
}
