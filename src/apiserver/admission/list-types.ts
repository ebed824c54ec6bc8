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
import { childrenOf } from "./children.js";
import { type Problem, shown } from "./problem.js";

/** The key fields that an item of a `map` list has. */
function keyOf(list: Schema, item: JsonValue): Readonly<Record<string, JsonValue | undefined>> {
  const fields = list["x-kubernetes-list-map-keys"] ?? [];
  const object = isJsonObject(item) ? item : {};
  return withoutUndefined(Object.fromEntries(fields.map((field) => [field, ownValue(object, field)])));
}

function repeatsIn(schema: Schema, list: readonly JsonValue[], at: DocumentPath): Problem[] {
  const type = schema["x-kubernetes-list-type"];
  if (type !== "set" && type !== "map") return [];
  const firstIndex = new Map<string, number>();
  return list.flatMap((item, index): Problem[] => {
    const identity = type === "set" ? item : keyOf(schema, item);
    const text = canonicalText(identity);
    const first = firstIndex.get(text);
    if (first === undefined) {
      firstIndex.set(text, index);
      return [];
    }
    const says = `repeats the ${type === "set" ? "value" : "key"} ${shown(identity)} of item ${first}`;
    return [{ kind: "duplicate", at: [...at, index], original: [...at, first], says }];
  });
}

export function duplicateProblems(schema: Schema, value: JsonValue, at: DocumentPath = []): Problem[] {
  return [
    ...(isJsonList(value) ? repeatsIn(schema, value, at) : []),
    ...childrenOf(schema, value).flatMap((child) => duplicateProblems(child.schema, child.value, [...at, child.step])),
  ];
}
