import { expect, test } from "vitest";
import { memoizeRecent } from "../../src/core/memoize.js";

function computedKeys(limit, keys) {
  const computed = [];
  const lookUp = memoizeRecent(limit, (key) => void computed.push(key));
  for (const key of keys) lookUp(key);
  return computed.join("");
}

test("a key gives the same result again", () => {
  const wrap = memoizeRecent(2, (key) => [key]);
  expect(wrap("a")).toEqual(["a"]);
  expect(wrap("a")).toBe(wrap("a"));
});

test("a key is computed once, even if its result is undefined", () => {
  expect(computedKeys(2, "abab")).toBe("ab");
});

test("past the limit, the key that was used longest ago is forgotten", () => {
  expect(computedKeys(2, "abacab")).toBe("abcb");
});
