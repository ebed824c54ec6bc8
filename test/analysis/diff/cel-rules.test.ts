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
    [["rule-added"], "self.a.size() < (1 + 2) * 3", "self.a.size() < 1 + 2 * 3"],
    [["rule-added"], "self.a == 'x'", "self.a != 'x'"],
    [["rule-added"], "self.a == '1'", "self.a == 1"],
    [["rule-added"], "dyn(self.a.size()) == 1", "dyn(self.a.size()) == 1u"],
    [["rule-added"], "self.a == 'x || y'", "self.a == 'x || y || z'"],
    [["rule-added"], "[self.a, self.b].exists(x, x == '')", "[self.a, self.b].all(x, x == '')"],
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

describe("a new rule, over what an old object can hold", () => {
  const list = (items, more) => ({ type: "array", items, ...more });
  const upTo = (maximum) => ({ type: "integer", minimum: 0, maximum });
  const fields = (added) => ({
    ...{ a: TEXT, b: TEXT, n: upTo(10), m: upTo(5), url: { ...TEXT, pattern: "^https://" } },
    ...{ labels: { type: "object", additionalProperties: { ...TEXT, minLength: 1 } }, inner: object(added) },
    mode: { ...TEXT, enum: added.p ? ["On", "Off", "Auto"] : ["On", "Off"], default: "On" },
    routes: list(object({ to: list(TEXT, { maxItems: 8 }), ...added }), { maxItems: 16 }),
    ...added,
  });
  const ADDED = { p: TEXT, q: TEXT, filled: { ...TEXT, default: "x" } };
  const sizeAt = (_, at) =>
    `(size(self.routes) > ${at} && has(self.routes[${at}].to) ? size(self.routes[${at}].to) : 0)`;
  const SUM = Array.from({ length: 16 }, sizeAt).join(" + ");

  async function isSafe(rule, optionalOldSelf) {
    const required = ["a", "n", "url", "routes"];
    const after = object(fields(ADDED), { required, "x-kubernetes-validations": [{ rule, optionalOldSelf }] });
    return !(await codes(object(fields({}), { required }), after)).includes("rule-added");
  }

  it.each([
    [true, "[has(self.a), has(self.p)].filter(x, x == true).size() <= 1"],
    [false, "[has(self.a), has(self.b)].filter(x, x == true).size() <= 1"],
    [true, "[has(self.a), has(self.p), has(self.q)].exists_one(x, x)"],
    [true, "(has(self.b) ? 1 : 0) + (has(self.p) ? 1 : 0) <= 1"],
    [false, "(has(self.b) ? 1 : 0) + (has(self.p) ? 1 : 0) == 1"],
    [true, "has(self.p) == has(self.q)"],
    [false, "has(self.p) == has(self.filled)"],
    [true, "self.filled == 'x'"],
    [false, "self.p == '' || has(self.b)"],
    [true, "self.p == '' || has(self.a)"],
    [true, "self.?inner.?p.orValue('') == ''"],
    [false, "!has(self.inner.p)"],
    [true, "!has(self.inner) || !has(self.inner.p)"],
    [true, "self.mode != 'Auto' || has(self.p)"],
    [true, "(self.mode == 'Auto') == has(self.p)"],
    [false, "(self.mode == 'Off') == has(self.p)"],
    [true, "self.routes.all(r, !has(r.p) || r.p == self.a)"],
    [true, "self.routes.filter(r, has(r.p)).size() == 0"],
    [true, "self.routes.filter(r, has(r.p)).all(r, self.routes.exists_one(o, o.p == r.p))"],
    [false, "self.routes.exists(r, !has(r.p))"],
    [true, "!has(self.labels) || self.labels.all(k, self.labels[k] != '')"],
    [false, "!has(self.labels) || !('p' in self.labels)"],
    [true, "self.url.startsWith('http')"],
    [false, "self.url.startsWith('https://.')"],
    [true, "self.n + self.?m.orValue(1) <= 15"],
    [false, "self.n + self.?m.orValue(1) < 15"],
    [false, "self.n + self.m <= 15"],
    [false, "self.n * 9223372036854775807 >= 0"],
    [true, `${SUM} <= 128`],
    [false, `${SUM} <= 127`],
    [true, "!has(oldSelf.p) || has(self.p)"],
    [true, "self.?p == oldSelf.?p"],
    [false, "!has(oldSelf.b) || has(self.b)"],
  ])("is safe: %s, for %s", async (expected, rule) => {
    expect(await isSafe(rule)).toBe(expected);
  });

  it.each([
    [true, "oldSelf.hasValue() || !has(self.p)"],
    [true, "!oldSelf.hasValue() || !has(oldSelf.value().p)"],
    [false, "!has(oldSelf.value().p)"],
    [false, "oldSelf.hasValue() || has(self.b)"],
  ])("is safe with optionalOldSelf: %s, for %s", async (expected, rule) => {
    expect(await isSafe(rule, true)).toBe(expected);
  });

  it("is breaking if its loops multiply past the limit", async () => {
    const rule = `${"[1, 2, 3, 4, 5, 6].all(x, ".repeat(15)}x > 0${")".repeat(15)}`;
    expect(await codes(AB, ruled(AB, rule))).toEqual(["rule-added"]);
  });

  it("is breaking, and soon so, if it has too many cases", async () => {
    const names = Array.from({ length: 40 }, (_, index) => `f${index}`);
    const before = object(Object.fromEntries(names.map((name) => [name, TEXT])));
    const rule = `[${names.map((name) => `has(self.${name})`).join()}].filter(x, x).size() <= 40`;
    expect(await codes(before, ruled(before, rule))).toEqual(["rule-added"]);
  });
});

describe("an unchanged rule whose operands changed type", () => {
  const formatted = (format) => ({ ...TEXT, format });
  const [INTEGER, NUMBER] = [{ type: "integer" }, { type: "number" }];

  it.each([
    [true, formatted("duration"), TEXT, "self.a < self.b"],
    [true, formatted("date-time"), TEXT, "self.a == self.b"],
    [true, formatted("byte"), TEXT, "size(self.a) <= 32"],
    [true, INTEGER, NUMBER, "self.a / self.b == self.b"],
    [true, INTEGER, NUMBER, "self.a % 2 == 0"],
    [false, INTEGER, NUMBER, "self.a > 0"],
    [false, formatted("duration"), TEXT, "has(self.a) && self.c != ''"],
    [false, formatted("email"), TEXT, "self.a < self.b"],
    [false, INTEGER, { "x-kubernetes-int-or-string": true }, "self.a < self.b"],
  ])("is breaking: %s, from %j to %j for %s", async (expected, before, after, rule) => {
    const side = (schema) => ruled(object({ a: schema, b: schema, c: TEXT }), rule);
    expect((await codes(side(before), side(after))).includes("rule-added")).toBe(expected);
  });

  it("is found however deep they are", async () => {
    const side = (items) => ruled(object({ waits: { type: "array", items } }), "self.waits.isSorted()");
    expect(await codes(side(formatted("duration")), side(TEXT))).toContain("rule-added");
  });
});
