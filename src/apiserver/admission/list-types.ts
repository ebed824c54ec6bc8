// Upstream: apiextensions-apiserver/pkg/apiserver/schema/listtype/validation.go ValidateListSetsAndMaps
// Lists of type `set` and `map`, in which no item or key may occur twice.
import {
  canonicalText,
  compactText,
  isJsonList,
  isJsonObject,
  type JsonValue,
  ownValue,
  withoutUndefined,
} from "../../core/json.js";
import type { DocumentPath } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import { LIST_MAP_KEYS, LIST_TYPE } from "../../schema/keywords.js";
import { HIDDEN, lazilyRedacted, type Redacted, redactedPart } from "../../schema/secrets.js";
import { childValues } from "../../schema/walk.js";
import { schemaSearch } from "../schema-search.js";
import { showBriefly, type ValueFinding } from "../value-finding.js";

const forbidsRepeats = (schema: Schema): boolean => schema[LIST_TYPE] === "set" || schema[LIST_TYPE] === "map";
const hasListWithoutRepeats = schemaSearch(forbidsRepeats);

/** The key fields that an item of a `map` list has. */
function keyOf(list: Schema, item: JsonValue): Readonly<Record<string, JsonValue | undefined>> {
  const fields = list[LIST_MAP_KEYS] ?? [];
  const object = isJsonObject(item) ? item : {};
  return withoutUndefined(Object.fromEntries(fields.map((field) => [field, ownValue(object, field)])));
}

function repeatsIn(schema: Schema, list: readonly JsonValue[], shown: Redacted, at: DocumentPath): ValueFinding[] {
  const type = schema[LIST_TYPE];
  const firstIndex = new Map<string, number>();
  return list.flatMap((item, index): ValueFinding[] => {
    const identity = type === "set" ? item : keyOf(schema, item);
    // A map's keys come in the schema's order, so only an object in a set needs its keys sorted.
    const text = type === "set" && typeof item === "object" ? canonicalText(identity) : compactText(identity);
    const first = firstIndex.get(text);
    if (first === undefined) {
      firstIndex.set(text, index);
      return [];
    }
    const copy = redactedPart(shown(), [index]);
    const quoted = showBriefly(type === "set" || copy === HIDDEN ? copy : keyOf(schema, copy));
    const message = `repeats the ${type === "set" ? "value" : "key"} ${quoted} of item ${first}`;
    return [{ code: "repeated-item", at: [...at, index], original: [...at, first], message }];
  });
}

function repeatsWithin(schema: Schema, value: JsonValue, shown: Redacted, at: DocumentPath): ValueFinding[] {
  if (!hasListWithoutRepeats(schema)) return [];
  return [
    ...(isJsonList(value) && forbidsRepeats(schema) ? repeatsIn(schema, value, shown, at) : []),
    ...childValues(schema, value).flatMap((child) =>
      repeatsWithin(child.schema, child.value, () => redactedPart(shown(), [child.step]), [...at, child.step]),
    ),
  ];
}

export function duplicateFindings(schema: Schema, value: JsonValue, at: DocumentPath = []): ValueFinding[] {
  return repeatsWithin(schema, value, lazilyRedacted(value, schema), at);
}
