import { describe, expect, test } from "vitest";
import { runRules } from "../../../src/apiserver/cel/run-rules.js";
import { FAILING, SCHEMA, TRUE, VALUE, withRules } from "../../support/cel-cases.js";
import { UPDATES } from "../../support/cel-updates.js";

const OPTIONS = { isResourceRoot: true, ratchet: true };
const runOn = (schema, spec, ...rules) => runRules(withRules(schema, ...rules), { spec }, undefined, OPTIONS);
const violation = (details) => ({
  code: "rule-violation",
  keyword: "x-kubernetes-validations",
  at: ["spec"],
  ...details,
});
const run = (...rules) => runOn(SCHEMA, VALUE, ...rules);

describe("values", () => {
  test.each(TRUE)("%s", (rule) => {
    expect(run(rule, { rule: `!(${rule}\n)`, message: "negated" })).toEqual([violation({ message: "negated" })]);
  });

  test.each(FAILING)("%s ends in an error", (rule) => {
    expect(run(rule)).toEqual([violation({ message: expect.stringContaining(` evaluating rule: ${rule}`) })]);
  });

  test("a whole number keeps all 64 bits, and is a double where the schema says so", () => {
    expect(runOn(SCHEMA, { i: 9007199254740993n, d: 3 }, "self.i % 2 == 1 && self.d / 2.0 == 1.5")).toEqual([]);
  });

  test("a list with an item of the wrong type has a size, but a rule that reads its items has no verdict", () => {
    const schema = { type: "object", properties: { list: { type: "array", items: { type: "integer" } } } };
    const codes = (rule) => runOn(schema, { list: [1, "a"] }, rule).map(({ code }) => code);
    expect(codes("has(self.list) && size(self.list) == 2")).toEqual([]);
    expect(codes("self.list.size() == 1")).toEqual(["rule-violation"]);
    for (const rule of ["self.list.all(n, n > 0)", "self.list == []", "1 in self.list", "size(self.list + [1]) == 1"])
      expect(codes(rule)).toEqual(["verdict-unknown"]);
  });

  test("a key is never taken from Object.prototype", () => {
    const spec = JSON.parse('{"labels": {"__proto__": "x"}}');
    expect(runOn(SCHEMA, spec, "self.labels['__proto__'] == 'x' && !('constructor' in self.labels)")).toEqual([]);
  });
});

describe("failures", () => {
  test("carry the rule's message, reason and fieldPath", () => {
    const rule = { rule: "false", messageExpression: "'%d is odd'.format([self.i])", reason: "FieldValueForbidden" };
    expect(run("self.i == 8", { ...rule, fieldPath: ".labels['a.b']" })).toEqual([
      violation({ message: "failed rule: self.i == 8" }),
      violation({ at: ["spec", "labels", "a.b"], message: "7 is odd", reason: "FieldValueForbidden" }),
    ]);
  });

  test.each(["self.absent", "' '", "'a\\nb'"])(
    "fall back on the message if the messageExpression is %s",
    (messageExpression) => {
      expect(run({ rule: "false", message: "plain", messageExpression })[0].message).toBe("plain");
    },
  );

  test("are uncertain for an unknown function", () => {
    expect(run("self.ints.sort() == []")).toMatchObject([
      { code: "verdict-unknown", message: expect.stringContaining("sort()") },
    ]);
  });
});

describe("updates", () => {
  const outcome = (schema, value, old, ratchet) => {
    const failures = runRules(
      { type: "object", properties: { f: schema } },
      { f: value },
      { f: old },
      { ...OPTIONS, ratchet },
    );
    if (failures.length === 0) return "nothing";
    if (failures.every(({ code }) => code === "verdict-unknown")) return "doubt";
    return failures.every(({ code }) => code === "violation-ratcheted") ? "warning" : "error";
  };

  test.each(UPDATES)("$name: $gives", ({ schema, old, value, gives }) => {
    expect(outcome(schema, value, old, true)).toBe(gives);
    expect(outcome(schema, value, old, false)).toBe(gives === "warning" ? "error" : gives);
  });
});

describe("limits", () => {
  const numbers = { type: "array", items: { type: "integer" } };
  const upTo = (length) => Array.from({ length }, (_, index) => index);

  test("a run stops at the cost limit, and no rule runs after it", () => {
    const failures = runOn(numbers, upTo(5000), "self.all(a, self.all(b, self.all(c, true))) || true", "false");
    expect(failures).toMatchObject([{ message: expect.stringContaining("the cost of one rule passed") }]);
  });

  test("all the runs for a resource share a budget", () => {
    const items = withRules({ type: "string" }, "self.contains(self)").properties.spec;
    const withItems = (count) => runOn({ type: "array", items }, Array(count).fill("x".repeat(9990)));
    expect(withItems(10)).toEqual([]);
    expect(withItems(12)).toMatchObject([{ at: ["spec", 10], message: expect.stringContaining("budget") }]);
  });

  test("a pattern cannot backtrack", () => {
    expect(runOn({ type: "string" }, `${"a".repeat(5000)}!`, "!self.matches('^(a+)+$')")).toEqual([]);
  });

  test.each([
    `[[1]]${".map(x, [x, x])".repeat(40)}.all(x, x == x)`,
    "self.replace('', self) != ''",
    "matches(self, '(a{1000}){1}b|(a{999}){1}c|(a{998}){1}d|(a{997}){1}e')",
    "self.findAll('a').size() > 0",
    "quantity('1e999999999').isInteger()",
  ])("work that the server's cost leaves out ends in a warning: %s", (rule) => {
    expect(runOn({ type: "string" }, "a".repeat(100_000), rule)).toMatchObject([{ code: "verdict-unknown" }]);
  });
});
