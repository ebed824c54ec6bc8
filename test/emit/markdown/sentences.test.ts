import { expect, it } from "vitest";
import { constraintsOf } from "../../../src/emit/markdown/constraints.js";
import { schemaOf } from "../../support/project.js";

const text = { type: "string" };
const object = (rest) => ({ type: "object", properties: { type: text, a: text, b: text, c: text }, ...rest });
const ruled = (rule, rest = { required: ["type"] }) => object({ "x-kubernetes-validations": [{ rule }], ...rest });
const said = (schema) => constraintsOf(schema).join("\n").replaceAll("`", "");

it.each([
  ["has(self.a) != has(self.b)", "Exactly one of a and b must be set."],
  ["!(has(self.a) && has(self.b))", "At most one of a and b may be set."],
  [
    "(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) + (has(self.c) ? 1 : 0) > 0",
    "At least one of a, b and c must be set.",
  ],
  ["[has(self.a), has(self.b)].exists_one(each, each)", "Exactly one of a and b must be set."],
  ["has(self.a) == has(self.b)", "a and b must be set together or not at all."],
  ["!has(self.a) || has(self.b) && !has(self.c)", "When a is set, b must be set, and c must not be set."],
  [
    "self.type == 'A' ? has(self.a) : !has(self.a)",
    'When type is "A", a must be set. Unless type is "A", a must not be set.',
  ],
  [
    "!(self.type in ['A', 'B']) || has(self.a) || has(self.b)",
    'When type is "A" or "B", at least one of a and b must be set.',
  ],
])("says %s in words", (rule, words) => {
  expect(said(ruled(rule))).toBe(words);
});

it.each([
  "has(self.a) || size(self.b) > 0",
  "has(self.a) || !has(oldSelf.a)",
  "self.type == 'A' || self.a == 'B'",
  "self.type == self.a",
  "self.type != 'A'",
  "has(self.a) ? has(self.b) : has(self.c)",
  "has(self.a) || has(self.unknown)",
  "has(self.a) ||",
])("leaves %s as it is", (rule) => {
  expect(said(ruled(rule))).toBe(`Rule: ${rule}`);
});

it("minds what a rule does where its discriminator is absent", () => {
  expect(said(ruled("!has(self.type) || self.type == 'A' || has(self.a)", {}))).toBe(
    'When type is set and is not "A", a must be set.',
  );
  // Reading the absent field is an error, which no sentence of ours says.
  expect(said(ruled("self.type == 'A' ? has(self.a) : true", {}))).toMatch(/^Rule: /);
});

const has = (name) => ({ required: [name] });

it.each([
  [{ oneOf: [{ not: { anyOf: [has("a"), has("b")] } }, has("a"), has("b")] }, "At most one of a and b may be set."],
  [{ oneOf: [{ ...has("a"), properties: { a: {} } }, has("b")] }, "Exactly one of a and b must be set."],
  [{ oneOf: [{ not: has("a") }, has("a")] }, ""],
  [
    { oneOf: [{ properties: { a: { not: { enum: ["x"] } } } }, { ...has("b"), properties: { b: { minLength: 1 } } }] },
    'Exactly one of these must hold: (1) a, if set, is not "x"; (2) b is set, and b has at least 1 character.',
  ],
])("says a junctor in words (%#)", (junctor, words) => {
  expect(said(object(junctor))).toBe(words);
});

const MANY = [..."abcdefghijkl"];

it.each([
  ["{ a: string; b?: never } | { b: string; a?: never }", "", "Exactly one of a and b must be set."],
  ['"auto" | Int32', "", 'It must be "auto", or be a number.'],
  [
    '{ type: "a"; a: string } | Other',
    '/** @rule self.b != "" */\ninterface Other { type: "b" | "c"; b: string }',
    [
      'When type is "a", a must be set.',
      'When type is "b" or "c", b must be set.',
      'When type is not "a", a must not be set.',
      'When type is not "b" or "c", b must not be set.',
      'Rule when type is "b" or "c": self.b != ""',
    ].join("\n"),
  ],
  [
    "Many",
    `/** @atMostOneOf ${MANY.join(", ")} */\ninterface Many { ${MANY.map((name) => `${name}?: string`).join("; ")} }`,
    "At most one of a, b, c, d, e, f, g, h, i, j, k and l may be set.",
  ],
])("says the union %s in words", async (type, types, words) => {
  expect(said(await schemaOf(type, { types }))).toBe(words);
});
