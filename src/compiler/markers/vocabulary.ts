// How the findings of `check` are worded for a CRD that came from TypeScript.
import { FILE_VOCABULARY, type Vocabulary } from "../../apiserver/check/vocabulary.js";
import type { Keyword } from "../model/resolved.js";
import { MARKER_NAMES, MARKERS } from "./table.js";

/** These come from a type's shape or from `@schema`, so they have no tag. */
const UNTAGGED = new Set<Keyword>(["properties", "additionalProperties", "allOf", "anyOf", "oneOf", "not"]);

export const TYPE_VOCABULARY: Vocabulary = {
  keyword(keyword, value) {
    if (UNTAGGED.has(keyword)) return FILE_VOCABULARY.keyword(keyword, value);
    const tag = `@${MARKER_NAMES.find((name) => MARKERS[name].keyword === keyword) ?? keyword}`;
    return value === undefined || value === true ? tag : `${tag} ${value}`;
  },
  either: ({ types }) => types,
};
