import { expect, test } from "vitest";
import { RecentCache } from "../../src/core/recent-cache.js";

function computedKeys(limit, keys) {
  const cache = new RecentCache(limit);
  const computed = [];
  for (const key of keys) cache.get(key, () => void computed.push(key));
  return computed.join("");
}

test("a result is computed once, even if it is undefined", () => {
  expect(computedKeys(2, "abab")).toBe("ab");
});

test("past the limit, the result that has gone unused for longest is forgotten", () => {
  expect(computedKeys(2, "abacab")).toBe("abcb");
});
