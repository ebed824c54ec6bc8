import { isJsonList } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";

/** Annotations, and what other rules refuse unless it is empty. */
const LEFT_OUT = new Set(["example", "externalDocs", "definitions", "patternProperties"]);

/** Of the lists, only these count for nothing when they are empty. */
const NOTHING_IF_EMPTY = new Set(["enum", "allOf", "anyOf", "oneOf"]);

/** The keywords that the server sees when it compares a node with one that it expects. */
export function statedKeywords(schema: Schema): (keyof Schema)[] {
  const stated = Object.entries(schema).filter(([keyword, value]) => {
    const isEmpty = NOTHING_IF_EMPTY.has(keyword) && isJsonList(value) && value.length === 0;
    return !isEmpty && !LEFT_OUT.has(keyword);
  });
  return stated.map(([keyword]) => keyword as keyof Schema).sort();
}
