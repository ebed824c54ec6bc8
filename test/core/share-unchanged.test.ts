import fc from "fast-check";
import { expect, test } from "vitest";
import { shareUnchanged } from "../../src/core/share-unchanged.js";

test("the parts that are equal are the previous ones, and the others are new", () => {
  const previous = { same: { list: [{ a: 1 }] }, edited: [{ a: 1 }, { b: 2 }], reordered: { a: 1, b: 2 } };
  const next = { same: { list: [{ a: 1 }] }, edited: [{ a: 1 }, { b: 3 }], reordered: { b: 2, a: 1 } };
  const shared = shareUnchanged(previous, next);
  expect(shared.same).toBe(previous.same);
  expect(shared.edited[0]).toBe(previous.edited[0]);
  expect(JSON.stringify(shared)).toBe(JSON.stringify(next));
});

test("the result has the text of the next value, whatever the previous one was", () => {
  const key = fc.constantFrom("a", "b", "1", "__proto__");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, "", null),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  const keepsText = fc.property(value, value, (previous, next) => {
    expect(JSON.stringify(shareUnchanged(previous, next))).toBe(JSON.stringify(next));
  });
  fc.assert(keepsText, { seed: 1, numRuns: 2000 });
});
