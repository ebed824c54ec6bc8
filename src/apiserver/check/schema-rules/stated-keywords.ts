// Upstream: apiextensions-apiserver/pkg/apiserver/schema/convert.go NewStructural
import { isJsonList } from "../../../core/json.js";
import type { Release } from "../../../core/release.js";
import type { Schema } from "../../../schema/crd.js";
import { hasFeature } from "../../features.js";

/** Other rules refuse these unless they are empty. */
const IGNORED = ["definitions", "patternProperties"];

/** An empty list counts as absent for these keywords only. */
const ABSENT_IF_EMPTY = new Set(["enum", "allOf", "anyOf", "oneOf"]);

/** The keywords that the server sees when it compares a node with one that it expects. */
export function statedKeywords(schema: Schema, release: Release): (keyof Schema)[] {
  const ignored = hasFeature(release, "structuralExamples") ? IGNORED : [...IGNORED, "example", "externalDocs"];
  const stated = Object.entries(schema).filter(([keyword, value]) => {
    const isEmpty = ABSENT_IF_EMPTY.has(keyword) && isJsonList(value) && value.length === 0;
    return !isEmpty && !ignored.includes(keyword);
  });
  return stated.map(([keyword]) => keyword as keyof Schema).sort();
}
