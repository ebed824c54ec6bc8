import fc from "fast-check";
import { expect, test } from "vitest";
import { EACH, parsePath, showPath } from "../../src/core/path.js";

test.each([
  [[], ""],
  [["spec", "ports", EACH, "name"], "spec.ports[*].name"],
  [["spec", "versions", 0], "spec.versions[0]"],
  [["labels", "example.com/owner", "x"], 'labels["example.com/owner"].x'],
  [["", "*"], '[""]["*"]'],
])("%j is shown as %s, and read back", (path, text) => {
  expect(showPath(path)).toBe(text);
  expect(parsePath(text)).toEqual(path);
});

test("any path is read back as it was shown", () => {
  const step = fc.oneof(fc.string({ unit: "binary-ascii" }), fc.nat(), fc.constant(EACH));
  const readsBack = fc.property(fc.array(step), (path) => void expect(parsePath(showPath(path))).toEqual(path));
  fc.assert(readsBack, { seed: 1, numRuns: 500 });
});

test.each(["a..b", "a[", "a[x]", "a[0]b", "a."])("%s is not a path", (text) => {
  expect(parsePath(text)).toBeUndefined();
});
