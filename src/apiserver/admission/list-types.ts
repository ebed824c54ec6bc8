// Lists of type `set` and `map`, in which no item or key may stand twice.
import {
  canonicalText,
  isJsonList,
  isJsonObject,
  type JsonValue,
  ownValue,
  withoutUndefined,
} from "../../core/json.js";
import type { DocumentPath } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import { childValues } from "../../schema/walk.js";
import { showBriefly, type ValueFinding } from "../value-finding.js";

/** The key fields that an item of a `map` list has. */
function keyOf(list: Schema, item: JsonValue): Readonly<Record<string, JsonValue | undefined>> {
  const fields = list["x-kubernetes-list-map-keys"] ?? [];
  const object = isJsonObject(item) ? item : {};
  return withoutUndefined(Object.fromEntries(fields.map((field) => [field, ownValue(object, field)])));
}

function repeatsIn(schema: Schema, list: readonly JsonValue[], at: DocumentPath): ValueFinding[] {
  const type = schema["x-kubernetes-list-type"];
  if (type !== "set" && type !== "map") return [];
  const firstIndex = new Map<string, number>();
  return list.flatMap((item, index): ValueFinding[] => {
    const identity = type === "set" ? item : keyOf(schema, item);
    const text = canonicalText(identity);
    const first = firstIndex.get(text);
    if (first === undefined) {
      firstIndex.set(text, index);
      return [];
    }
    const message = `repeats the ${type === "set" ? "value" : "key"} ${showBriefly(identity)} of item ${first}`;
    return [{ code: "repeated-item", at: [...at, index], original: [...at, first], message }];
  });
}

export function duplicateFindings(schema: Schema, value: JsonValue, at: DocumentPath = []): ValueFinding[] {
  return [
    ...(isJsonList(value) ? repeatsIn(schema, value, at) : []),
    ...childValues(schema, value).flatMap((child) => duplicateFindings(child.schema, child.value, [...at, child.step])),
  ];
}
