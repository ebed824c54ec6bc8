import { expect, test } from "vitest";
import { diagnosticsOf, schemaOf } from "../../support/project.js";

const INT_OR_STRING = { "x-kubernetes-int-or-string": true, anyOf: [{ type: "integer" }, { type: "string" }] };

const types = `
  /** @minimum 1 @maximum 65535 */ type PortNumber = Int32;
  /** @maxLength 15 @pattern ^[a-z]+$ */ type PortName = string;
  /** @minimum 0 @maximum 1 */ type Ratio = number;
  /** @maximum 9 */ type Small = IntOrString;`;

test.each([
  ["string | number", "", {}],
  ["Int32 | string | PortName", "", {}],
  ["Small | Int32", "", {}],
  ["Small | string", "", { maximum: 9 }],
  ["PortNumber | PortName", "", { minimum: 1, maximum: 65535, maxLength: 15, pattern: "^[a-z]+$" }],
  ["IntOrString", "/** @exclusiveMinimum 0 @maxLength 4 */", { minimum: 0, exclusiveMinimum: true, maxLength: 4 }],
])("%s %s has its bounds on the node itself", async (type, before, keywords) => {
  expect(await schemaOf(type, { before, types })).toEqual({ ...INT_OR_STRING, ...keywords });
});

test("a bare number beside a keyword is an integer, as it is beside any string", async () => {
  expect(await schemaOf('number | "auto"')).toEqual(await schemaOf('Int32 | "auto"'));
});

test.each([
  ["@minimum 2", "Quantity", "@rule quantity(string(self)).compareTo(quantity('2')) >= 0"],
  ["@items.exclusiveMaximum 0.5", "[Quantity]", "@items.rule quantity(string(self)).compareTo(quantity('0.5')) < 0"],
])("%s on %s is refused with a rule that can take its place", async (bound, type, rule) => {
  const withTag = (tag) => diagnosticsOf(`interface Spec { /** ${tag} */ a: ${type} }`);
  expect(await withTag(bound)).toMatchObject([
    { code: "marker-on-wrong-type", fix: expect.stringContaining(`Write ${rule} (`) },
  ]);
  expect(await withTag(rule)).toEqual([]);
});

test.each([
  ['a: Ratio | "auto"', "unsupported-union", "Use Int32"],
  ["/** @multipleOf 2 */ a: Quantity", "marker-on-wrong-type", "quantity(string(self))"],
  ["/** @minimum 0.5 */ a: IntOrString", "bad-marker-value", "whole number"],
])("%s is refused", async (field, code, fix) => {
  expect(await diagnosticsOf(`interface Spec { ${field} }\n${types}`)).toMatchObject([
    { code, fix: expect.stringContaining(fix) },
  ]);
});
