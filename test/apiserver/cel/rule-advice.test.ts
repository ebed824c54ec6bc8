import { describe, expect, test } from "vitest";
import { diagnosticsOf } from "../../support/project.js";

const FIELDS = `
  a?: Int32; b?: Int32; sure: Int32; none: Int32 | null; sort: "A" | "B";
  /** @default 1 */ filled?: Int32;
  inner?: { c?: Int32; d: Int32 };
  /** @maxItems 4 */ list: { port?: Int32 }[];
  /** @maxLength 9 */ name: string;
  /** @maxLength 9 */ note?: string;
  /** @maxProperties 4 */ map: Record<string, Int32>;`;

const withRules = (...rules) =>
  diagnosticsOf(`/**\n${rules.map((rule) => ` * @rule ${rule}`).join("\n")}\n */ interface Spec {${FIELDS}}`);

describe("a read of an optional field", () => {
  test.each([
    ["self.a <= self.b && self.a > 0", ["self.a", "self.b"]],
    ["!has(self.a) || self.a <= self.b", ["self.b"]],
    ["self.note != '' ? self.sure > 0 : true", ["self.note"]],
    ["self.none > 0", ["self.none"]],
    ["!has(self.inner.c)", ["self.inner"]],
    ["self.a > 0 && true", ["self.a"]],
    ["!has(self.inner) || self.inner.c > self.inner.d", ["self.inner.c"]],
    ["self.list.all(item, item.port > 0)", ["item.port"]],
    ["!has(self.a) || self.a == oldSelf.a", ["oldSelf.a"]],
    ["self.sort != 'A' || self.a > 0", ["self.a"]],
  ])("stops the output in %s", async (rule, reads) => {
    expect(await withRules(rule)).toMatchObject(
      reads.map((read) => ({
        code: "rule-optional-field",
        severity: "error",
        line: 3,
        fix: expect.stringContaining(`!has(${read}) ||`),
      })),
    );
  });

  test.each([
    ["self.sure > self.filled"],
    ["has(self.a) && has(self.b) ? self.a < self.b : true"],
    ["self.?a.orValue(0) >= 0 && self.?inner.c.orValue(0) >= 0"],
    ["self.list.all(item, !has(item.port) || item.port > 0)"],
    ["!('x' in self.map) || self.map['x'] > 0"],
    ["has(self.a) == (self.sort == 'A')", "self.sort != 'A' || self.a > 0"],
    ["has(self.a)", "self.a > 0"],
    ["has(self.a) && has(self.inner.c)", "self.a > self.inner.c"],
    ["!has(oldSelf.a) || self.a == oldSelf.a"],
    ["true || self.a > 0 || self.b > 0"],
    ["self.sort != 'A' || self.note != ''"],
    ["self.sort == 'A' ? size(self.note) > 0 : true"],
  ])("passes in %s", async (...rules) => {
    expect(await withRules(...rules)).toEqual([]);
  });

  test.each([
    ["allOf: [{ required: [a] }]", 0],
    ["oneOf: [{ required: [a] }, { required: [a, b] }]", 0],
    ["minProperties: 2", 0],
    ["anyOf: [{ required: [a] }, { required: [b] }]", 1],
    ["minProperties: 1", 1],
  ])("beside %s gets %i warnings", async (keywords, count) => {
    const types = `/** @schema { ${keywords} }\n * @rule self.a > 0 */ interface Spec { a?: Int32; b?: Int32 }`;
    expect(await diagnosticsOf(types)).toMatchObject(Array(count).fill({ code: "rule-optional-field" }));
  });

  test("passes in the rule of a union's member that requires the field", async () => {
    const types = 'interface Spec { u: A | { k: "b" } }\n/** @rule self.n > 0 */ interface A { k: "a"; n: Int32 }';
    expect(await diagnosticsOf(types)).toEqual([]);
  });
});

test.each([
  ["self.list.length > 0", "Write self.list.size()."],
  ["self.name.length > 0", "Write self.name.size()."],
  ["self.name.length() > 0", "Did you mean size()?"],
  ["self.sure !== 0", "Write !=."],
  ["self.sure === 0", "Write ==."],
  ["self.list.all(item => true)", "Write a macro"],
  ["(self.a ?? 1) > 0", "orValue"],
  ["self.a != undefined", "has()"],
  ["self.name.toLowerCase() == self.name", "lowerAscii()"],
])("JavaScript's %s gets a hint", async (rule, hint) => {
  expect(await withRules(rule)).toMatchObject([{ severity: "error", fix: expect.stringContaining(hint) }]);
});

test.each([
  ["/** @maximum 4294967295 */ a: Int32", 1],
  ["/** @minimum -2147483649 */ a: Int32", 1],
  ["/** @minimum -2147483648 @maximum 2147483647 */ a: Int32", 0],
  ["/** @maximum 4294967295 */ a: Int64", 0],
])("%s has %i bounds beyond its format", async (field, count) => {
  const warning = { code: "unusable-bound", line: 2, fix: expect.stringContaining("Int64") };
  expect(await diagnosticsOf(`interface Spec { ${field} }`)).toMatchObject(Array(count).fill(warning));
});
