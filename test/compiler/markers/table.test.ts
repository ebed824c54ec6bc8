import { expect, test } from "vitest";
import { MARKER_NAMES, MARKERS } from "../../../src/compiler/markers/table.js";
import { TYPE_VOCABULARY } from "../../../src/compiler/markers/vocabulary.js";

test("every row has an effect, except those that the parser acts on", () => {
  const hasEffect = ({ keyword, apply, rule, sets }) => Boolean(keyword ?? apply ?? rule ?? sets);
  expect(MARKER_NAMES.filter((name) => !hasEffect(MARKERS[name]))).toEqual([
    ...["resource", "group", "version", "skipVersion", "skipFolder"],
    ...["required", "optional", "schemaless", "ignore", "uniqueItems", "maxDepth", "allow"],
  ]);
});

test.each([
  ["x-kubernetes-list-type", "map", "@listType map"],
  ["x-kubernetes-list-map-keys", undefined, "@listMapKey"],
  ["x-kubernetes-int-or-string", true, "@intOrString"],
  ["x-kubernetes-validations", undefined, "@rule"],
  ["maximum", 3, "@maximum 3"],
  ["anyOf", undefined, "anyOf"],
])("a finding names %s by its tag, if it has one", (keyword, value, shown) => {
  expect(TYPE_VOCABULARY.keyword(keyword, value)).toBe(shown);
});
