import { describe, expect, it, vi } from "vitest";
import { compareCrds } from "../../../src/analysis/diff/compare-crds.js";
import { kiteWith } from "../../support/diff.js";

const ruled = (schema, ...rules) => ({ ...schema, "x-kubernetes-validations": rules.map((rule) => ({ rule })) });
const TEXT = { type: "string" };
const object = (properties, more) => ({ type: "object", properties, ...more });
const AB = object({ a: TEXT, b: TEXT });

async function codes(before, after, compare = compareCrds) {
  return (await compare(kiteWith(before), kiteWith(after))).map(({ code }) => code);
}

describe("an edited rule", () => {
  it.each([
    [[], "self.a == 'x'", 'self.a=="x" // Why.'],
    [["validation-restated"], "self.a == 'x'", "(self.a == 'x')"],
    [["validation-restated"], "self.a == 'x'", "self.a == '\\x78'"],
    [["validation-restated"], "self.a == 'x'", "'x' == self.a"],
    [["validation-restated"], "self.a.size() > (1 + 2)", "self.a.size() > 1 + 2 || has(self.b)"],
    [["rule-added"], "self.a.size() > (1 + 2) * 3", "self.a.size() > 1 + 2 * 3"],
    [["rule-added"], "self.a == 'x'", "self.a != 'x'"],
    [["rule-added"], "self.a == '1'", "self.a == 1"],
    [["rule-added"], "dyn(self.a.size()) == 1", "dyn(self.a.size()) == 1u"],
    [["rule-added"], "self.a == 'x || y'", "self.a == 'x || y || z'"],
    [["rule-added"], "[self.a].exists(x, x == '')", "[self.a].all(x, x == '')"],
    [["rule-added"], "has(self.a)", "has(self.a) ||"],
    [["rule-added"], "has(self.a) &&", "has(self.a)"],
  ])("gives %j from %s to %s", async (expected, before, after) => {
    expect(await codes(ruled(AB, before), ruled(AB, after))).toEqual(expected);
  });

  it("is breaking, and quickly so, if its macros double at every step", async () => {
    const rule = `self.?a${".optMap(x, x)".repeat(60)}.hasValue()`;
    expect(await codes(ruled(AB, rule), ruled(AB, `${rule} || has(self.b)`))).toEqual(["rule-added"]);
  });
});

it.each([
  [true, "self != 'self' && self.size() > 1 // Why.", "self.a != 'self' && self.a.size() > 1"],
  [false, "self != 'self'", "self.a != 'self.a'"],
  [false, "self == oldSelf", "self.a == oldSelf"],
  [false, "[{'a': 1}].all(self, has(self.a))", "[{'a': 1}].all(self, has(self.a.a))"],
])("it is %s that a field's rule %s guarantees %s on its object", async (isSafe, onField, onObject) => {
  const before = object({ a: ruled(TEXT, onField) });
  const after = ruled(before, `!has(self.a) || (${onObject})`);
  expect(await codes(before, after)).toEqual([isSafe ? "validation-restated" : "rule-added"]);
});

it.each([
  ["validation-restated", "self.n != 3"],
  ["rule-added", "self.n != 0x2"],
  ["rule-added", "self.n != 2u"],
  ["rule-added", "!(self.n in [3, self.n])"],
])("gives %s for %s where the enum is 1 and 2", async (code, rule) => {
  const before = object({ n: { type: "integer", enum: [1, 2] } }, { required: ["n"] });
  expect(await codes(before, ruled(before, rule))).toEqual([code]);
});

it("loads the parser only for a rule with a new text", async () => {
  const PARSER = "../../../src/apiserver/cel/syntax/parse.js";
  const load = vi.fn((original) => original());
  vi.resetModules();
  vi.doMock(PARSER, load);
  const fresh = (await import("../../../src/analysis/diff/compare-crds.js")).compareCrds;

  const before = ruled(TEXT, "self != ''", "self != 'a'");
  expect(await codes(before, ruled({ ...TEXT, maxLength: 9 }, "self != 'a'"), fresh)).toHaveLength(2);
  expect(load).not.toHaveBeenCalled();
  expect(await codes(before, ruled(TEXT, "self != ''", "self != 'b'"), fresh)).toEqual(["rule-added"]);
  expect(load).toHaveBeenCalled();
  vi.doUnmock(PARSER);
});
