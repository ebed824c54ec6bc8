import { describe, expect, test } from "vitest";
import { checkRules } from "../../../src/apiserver/cel/check-rules.js";
import { EACH } from "../../../src/core/path.js";
import { FAILING, NESTED, REFUSED, SCHEMA, TRUE, withRules } from "../../support/cel-cases.js";
import { randomExpressions } from "../../support/cel-expressions.js";

const check = (...rules) => checkRules(withRules(SCHEMA, ...rules));
const codes = (findings) => findings.map(({ code }) => code);
const mistakes = (findings) => findings.filter(({ code }) => code !== "rule-cost");
const root = (spec) => ({ type: "object", properties: { spec } });
const ruled = (schema, ...rules) => withRules(schema, ...rules).properties.spec;

describe("compiling", () => {
  test.each([...TRUE, ...FAILING])("takes %s", (rule) => {
    expect(mistakes(check(rule))).toEqual([]);
  });

  test.each(Object.entries(REFUSED).flatMap(([code, rules]) => rules.map((rule) => [code, rule])))(
    "%s: %s",
    (code, rule) => {
      expect(codes(check(rule))).toEqual([code]);
    },
  );

  test("names an unknown field, and says where the rule is", () => {
    expect(check("true", "self.inner.namespce == ''")).toEqual([
      {
        code: "rule-unknown-field",
        message:
          "The rule does not compile: self.inner has no field namespce that a rule can see, at `namespce == ''`.",
        fix: "Did you mean namespace?",
        suggestion: { written: "namespce", meant: "namespace", offset: 11 },
        at: ["properties", "spec", "x-kubernetes-validations", 1, "rule"],
        path: ["spec"],
      },
    ]);
  });

  test.each([
    ["self.inner.a-b == 1", "Did you mean a__dash__b?"],
    ["ints.size() > 0", "Did you mean self.ints?"],
    ["has(self.free)", "Give free a type"],
    ["self.s.startswith('a')", "Did you mean startsWith()?"],
    ["self.s != null", "has()"],
    ["self.s.contains(1)", "It takes string.contains(string)."],
  ])("suggests a fix for %s", (rule, fix) => {
    expect(check(rule)[0].fix).toContain(fix);
  });

  test("an unknown function, which can be allowed, hides no other mistake", () => {
    expect(codes(check("self.ints.sort()[0] == self.nope"))).toEqual(["rule-unknown-field"]);
  });

  test("what cannot be judged is left to the server", () => {
    expect(codes(check("self.wait > google.protobuf.Duration{seconds: 1}"))).toEqual(["rule-not-checked"]);
    expect(codes(check(`self.?i${".optMap(x, x)".repeat(40)}.hasValue()`))).toEqual(["rule-not-checked"]);
  });

  test("a resource shows its name, and no other metadata", () => {
    const withRule = (rule) => checkRules({ type: "object", "x-kubernetes-validations": [{ rule }] });
    expect(withRule("self.metadata.name != self.kind")).toEqual([]);
    expect(codes(withRule("has(self.metadata.labels)"))).toEqual(["rule-unknown-field"]);
  });

  test("deep and long rules get a verdict", () => {
    for (const nest of NESTED) {
      expect(mistakes(check(nest(240)))).toEqual([]);
      expect(codes(check(nest(5000)))).toEqual(["rule-syntax"]);
    }
    const wide = "&&true".repeat(60);
    expect(check(`${"(".repeat(240)}true${`${wide})`.repeat(240)}`)).toEqual([]);
    expect(check(`true${"&&true".repeat(16_000)}`, `${"!".repeat(90_000)}true`)).toEqual([]);
  });

  test("a damaged rule gives findings, never an exception", () => {
    const damaged = randomExpressions(["bool"], 500, 1).map((rule, index) => {
      const at = index % rule.length;
      return rule.slice(0, at) + `()[]{}?:.,'"\\\`!-`.charAt(index % 17) + rule.slice(at + 1);
    });
    expect(codes(check(...damaged))).toContain("rule-syntax");
  });
});

describe("a rule's settings", () => {
  test.each([
    ["rule", { rule: " " }],
    ["rule", { rule: "true &&\ntrue" }],
    ["message", { message: " " }],
    ["message", { message: "a\nb" }],
    ["messageExpression", { messageExpression: " " }],
    ["messageExpression", { messageExpression: "self.i" }],
    ["reason", { reason: "Invalid" }],
    ["fieldPath", { fieldPath: "inner" }],
    ["fieldPath", { fieldPath: ".inner.nope" }],
    ["fieldPath", { fieldPath: ".ports[0]" }],
    ["optionalOldSelf", { optionalOldSelf: false }],
  ])("refuses the %s of %j", (key, settings) => {
    const code = settings.messageExpression === "self.i" ? "rule-type" : "bad-rule";
    const at = ["properties", "spec", "x-kubernetes-validations", 0, key];
    expect(check({ rule: "true", ...settings })).toMatchObject([{ code, at }]);
  });

  test("takes good ones", () => {
    const rule = "oldSelf.hasValue() ||\nself.b";
    const settings = { message: "m", messageExpression: "'a' + self.s", reason: "FieldValueForbidden" };
    expect(check({ rule, ...settings, fieldPath: ".labels['a.b/c']", optionalOldSelf: true })).toEqual([]);
  });

  test("oldSelf needs keys on every list around it", () => {
    const items = ruled({ type: "object", properties: { k: { type: "integer" } } }, "self == oldSelf");
    const keyed = { type: "array", items, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["k"] };
    expect(checkRules(root(keyed))).toEqual([]);
    expect(checkRules(root({ type: "array", items: keyed }))).toMatchObject([
      { code: "rule-old-self", path: ["spec", EACH, EACH], related: [{ at: ["properties", "spec"] }] },
    ]);
  });
});

describe("cost", () => {
  const numbers = (maxItems) => ruled({ type: "array", maxItems, items: { type: "integer" } }, "self.all(x, x > 0)");

  test("the limit is exact", () => {
    expect(checkRules(root(numbers(1_999_999)))).toEqual([]);
    expect(checkRules(root(numbers(2_000_000)))[0].message).toBe(
      "The estimated cost of this rule is 10,000,002, which is 2 over the limit of 10,000,000. It grows with @maxItems 2000000 on spec.",
    );
  });

  test("names the missing bounds that matter, and no others", () => {
    const strings = { type: "array", items: { type: "string" } };
    const item = ruled(
      { type: "object", properties: { hosts: strings, note: { type: "string" } } },
      "size(self.note) > 0 && self.hosts.all(h, h.matches('^[a-z]+$'))",
    );
    const [finding] = checkRules(root({ type: "object", additionalProperties: item }));
    expect(finding.message).toMatch(/cost of this rule is more than a billion times the limit/);
    expect(finding.fix).toBe("Add @maxProperties on spec, @maxLength on spec[*].hosts[*], @maxItems on spec[*].hosts.");
    expect(finding.related[2].at).toEqual(["properties", "spec", "additionalProperties", "properties", "hosts"]);
  });

  test("says so when no bound would help", () => {
    expect(check({ rule: "true", messageExpression: "'i is ' + string(self.i)" })[0].message).toContain(
      "whatever bounds",
    );
  });

  test("rules that fit one by one may not fit together", () => {
    const withFields = (count) => ({
      type: "object",
      properties: Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, numbers()])),
    });
    expect(checkRules(withFields(12))).toEqual([]);
    const [finding, ...others] = checkRules(withFields(13));
    expect(finding.message).toMatch(/cost of all the rules.* over the limit of 100,000,000.*Missing: @maxItems on f0/);
    expect(others).toEqual([]);
  });
});

test("a rule is checked wherever the server finds it, even under items that have no list around them", () => {
  const untyped = { "x-kubernetes-preserve-unknown-fields": true, items: ruled({ type: "string" }, "self.size()") };
  expect(codes(checkRules(root(untyped)))).toEqual(["rule-type"]);
});
