import { isJsonList } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";

/** The server's comparison ignores the first two. Other rules refuse the last two unless they are empty. */
const IGNORED = new Set(["example", "externalDocs", "definitions", "patternProperties"]);

/** An empty list counts as absent for these keywords only. */
const ABSENT_IF_EMPTY = new Set(["enum", "allOf", "anyOf", "oneOf"]);

/** The keywords that the server sees when it compares a node with one that it expects. */
export function statedKeywords(schema: Schema): (keyof Schema)[] {
  const stated = Object.entries(schema).filter(([keyword, value]) => {
    const isEmpty = ABSENT_IF_EMPTY.has(keyword) && isJsonList(value) && value.length === 0;
    return !isEmpty && !IGNORED.has(keyword);
  });
  return stated.map(([keyword]) => keyword as keyof Schema).sort();
}
