import { describe, expect, test } from "vitest";
import { diagnosticsOf, generateFrom, schemaOf, widget } from "../../support/project.js";

const block = (...lines) => ["/**", ...lines.map((line) => ` * ${line}`), " */"].join("\n");

describe("a description", () => {
  test.each([
    [["One.", "", "  indented ", "* bullet"], "One.\n\n  indented \n* bullet"],
    [["Kept.", "TODO: not this.", "And this.", "---", "Nor this."], "Kept.\nAnd this."],
    [["```", "TODO", "---", "@minLength 3", "+optional", "```"], "```\nTODO\n---\n@minLength 3\n+optional\n```"],
    [["See {@link Other} and {@link Third | that}."], "See Other and that."],
    [["Before.", "", "@minLength 1", "", "After."], "Before.\n\nAfter."],
    [["Text.", "@example", "code()", "@see Other", "more", "@deprecated since long"], "Text."],
    [["Ends in *\\/ and has a@b.c or @daily."], "Ends in */ and has a@b.c or @daily."],
    [["Ignored.", '@description " exact\\n"'], " exact\n"],
  ])("from %j", async (lines, description) => {
    expect((await schemaOf("string", { before: block(...lines) })).description).toBe(description);
  });

  test("is cut as controller-gen cuts it, but never inside a character", async () => {
    const cut = async (text, maxDescriptionLength) => {
      const { crds } = await generateFrom(widget(`/** ${text} */ interface Spec { a?: string }`), {
        maxDescriptionLength,
      });
      return crds[0].crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.description;
    };
    expect(await cut("One. Two three.", 12)).toBe("One.");
    expect(await cut("One two three", 10)).toBe("One two...");
    expect(await cut("ééé", 3)).toBe("é...");
    expect(await cut("Short", 5)).toBe("Short");
    expect(await cut("Gone.", 0)).toBeUndefined();
  });
});

test.each([
  ["string", "/** Text. @minLength 1 @maxLength 2 */", { description: "Text.", minLength: 1, maxLength: 2 }],
  ["string", '/** @pattern "^a @default b$" */', { pattern: "^a @default b$" }],
  ["string", '/** @pattern "a*\\\\/" */', { pattern: "a*\\/" }],
  ["string", block("@enum a, b,", "  c"), { enum: ["a", "b", "c"] }],
  ["string", "/** For @public use, by the @role given. **/", { description: "For @public use, by the @role given." }],
  ["string", block("See {@link A |", "the other}."), { description: "See the other." }],
  ["string", "/** @default 0777 */", { default: "0777" }],
  ["string", "/** @default [::]:80 */", { default: "[::]:80" }],
  ["string", "/** @default 'it''s' */", { default: "it's" }],
  ["string", '/** @enum a:b, "c, d", 1 */', { enum: ["a:b", "c, d", "1"] }],
  ["string", "/** @rule 'a' != self */", { "x-kubernetes-validations": [{ rule: "'a' != self" }] }],
  [
    "string",
    block("@rule {", "  message: it's bad,", "  rule: \"self != '}'\"", "}"),
    { "x-kubernetes-validations": [{ rule: "self != '}'", message: "it's bad" }] },
  ],
  ["string", '// +kubebuilder:default="\\xc3\\xa9\\t"', { default: "é\t" }],
  ["string", "// +kubebuilder:validation:Pattern=^a{1,2}$", { pattern: "^a{1,2}$" }],
  [
    "string[]",
    "/** @default [1, a] @items.maxLength 3 */",
    { default: ["1", "a"], items: { type: "string", maxLength: 3 } },
  ],
  ["string[]", "// +kubebuilder:default={}", { default: [] }],
  ["Record<string, Int32[]>", "/** @values.items.minimum 0 */", { additionalProperties: { items: { minimum: 0 } } }],
  ["Quantity", "/** @default 0.5 */", { default: "0.5" }],
  ["number", "/** @format int64 @maximum 9223372036854774784 */", { type: "integer", maximum: 9223372036854774784n }],
  [
    "{ a?: string }",
    "/** @schema { properties: { a: { minLength: 1 } }, required: [a] } */",
    { properties: { a: { type: "string", minLength: 1 } }, required: ["a"] },
  ],
  ["unknown", "/** @schema { type: string } @maxLength 3 */", { type: "string", maxLength: 3 }],
])("%s with %s", async (type, before, expected) => {
  expect(await schemaOf(type, { before })).toMatchObject(expected);
});

test("where a field and its type both have a marker, constraints all hold and the field wins the rest", async () => {
  const types = `${block("Type.", "@title Type", "@minLength 2", "@maxLength 9", "@pattern ^t", "@enum ta, tb, tc", "@rule self != 't'")} type Tag = string;`;
  const before = block(
    "@title Field",
    "@minLength 1",
    "@maxLength 5",
    "@pattern [ac]$",
    "@enum tc, ta, zz",
    "@immutable",
    "@rule self != 'f'",
  );
  expect(await schemaOf("Tag", { before, types })).toEqual({
    type: "string",
    description: "Type.",
    title: "Field",
    minLength: 2,
    maxLength: 5,
    allOf: [{ pattern: "^t" }, { pattern: "[ac]$" }],
    enum: ["tc", "ta"],
    "x-kubernetes-validations": [
      { rule: "self != 'f'" },
      { rule: "self == oldSelf", message: "field is immutable" },
      { rule: "self != 't'" },
    ],
  });
});

test.each([
  ["/** @maxLenght 3 */", "string", "unknown-marker", "@maxLength"],
  ["/** @structType atomic */", "{}", "unknown-marker", "@mapType"],
  ["/** @item.maxLength 3 */", "string[]", "unknown-marker", "@items.maxLength"],
  ["// +optinal", "string", "unknown-marker", "+optional"],
  ["// +kubebuilder:validation:Nullable", "string", "unknown-marker", "+nullable"],
  ["// +kubebuilder:validation:items:maxLength=3", "string[]", "unknown-marker", "items:MaxLength"],
  ["// +kubebuilder:invented", "string", "unknown-marker", "not a marker"],
  ["/** @enum {a, b} */", "string", "bad-marker-value", "[a, b]"],
  ["/** @rule self > 1\n * && self < 5 */", "Int32", "bad-marker-value", "ends with its line"],
  ["/** @format email @maxLength 3\n */", "string", "bad-marker-value", "one word"],
  ["/** Old. @maxLength 3 */\n// old?: string;\n\n/** New. */", "string", "misplaced-marker", "not above"],
  ["/** @multipleOf 2 */", "1 | 3", "unsatisfiable-constraints", "no value of the enum"],
  ["/** @maxLength -1 */", "string", "bad-marker-value", "whole number"],
  ["/** @maxLength=3 */", "string", "bad-marker-value", "after a space"],
  ["/** @default many */", "Int32", "bad-marker-value", "an integer"],
  ["/** @minimum 0.5 */", "Int32", "bad-marker-value", "fraction"],
  ["/** @uniqueItems */", "string[]", "bad-marker-value", "@listType set"],
  ["/** @rule { rule: !self } */", "boolean", "bad-marker-value", "quotes"],
  ["/** @rule { rule: self, mesage: no } */", "boolean", "bad-marker-value", "Did you mean message?"],
  ["/** @schema { maxLen: 1 } */", "string", "bad-marker-value", "maxLen"],
  ["/** @exactlyOneOf a, b */", "{ a: string; b?: string }", "bad-marker-value", "required"],
  ["// +kubebuilder:validation:ExclusiveMinimum=true", "number", "bad-marker-value", "no minimum"],
  ['// +kubebuilder:validation:Pattern="\\d"', "string", "bad-marker-value", "backticks"],
  ["/** @maxLength 3 */", "string[]", "marker-on-wrong-type", "@items.maxLength"],
  ["/** @values.minimum 1 */", "string", "marker-on-wrong-type", "values of a map"],
  ["/** @scope Cluster */", "string", "misplaced-marker", "a kind"],
  ["/** @maxDepth 2 */", "string", "misplaced-marker", "not recursive"],
  ["// @maxLength 3", "string", "misplaced-marker", "/** ... */"],
  ["/* @maxLength 3 */", "string", "misplaced-marker", "/** ... */"],
  ["other?: string; // +optional", "string", "misplaced-marker", "not above"],
  ["/** @required @optional */", "string", "conflicting-markers", "@required"],
  ["/** @listMapKey a */", "{ a: string }[]", "conflicting-markers", "@listType map"],
  ["/** @minLength 3 @maxLength 2 */", "string", "unsatisfiable-constraints", "above maxLength"],
  ["/** @exclusiveMinimum 1 @exclusiveMaximum 2 */", "Int32", "unsatisfiable-constraints", "no integer"],
  ["/** @enum c */", '"a" | "b"', "unsatisfiable-constraints", "in common"],
  ["/** @maxItems 1 */", "[string, string]", "unsatisfiable-constraints", "minItems 2"],
])("%s on %s is %s", async (comment, type, code, mention) => {
  const diagnostics = await diagnosticsOf(`interface Spec {\n${comment}\nfield: ${type};\n}`);
  expect(diagnostics).toMatchObject([{ severity: "error", code }]);
  const [{ message, fix, line, related = [] }] = diagnostics;
  expect(`${message} ${fix}`).toContain(mention);
  expect([line, ...related.map((place) => place.line)]).toContain(3);
});

test("other tools' tags and markers pass", async () => {
  const source = `
    // +genclient
    // +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get
    /** @category Models @since 2 @version 1.0.0 */
    interface Spec {
      // +patchStrategy=merge
      // +k8s:conversion-gen=false
      // @ts-expect-error for a reason
      /** @deprecated gone soon @remarks none */
      a?: string;
    }
    /** @default 5 @type {number} @params x */
    export const retries = 5;`;
  expect(await diagnosticsOf(source)).toMatchObject([{ severity: "info", code: "idle-marker", line: 3 }]);
});

test("one run reports every mistake, each at its line and column", async () => {
  const diagnostics = await diagnosticsOf(
    "interface Spec {\n  /** @minimun 1 */\n  a: Int32;\n  b: bigint;\n  /** @minItems 1 */ c: string;\n  // +optional\n}",
  );
  expect(diagnostics.map(({ code, line, column, path }) => [code, line, column, path])).toEqual([
    ["unknown-marker", 3, 7, "spec.a"],
    ["unsupported-type", 5, 3, "spec.b"],
    ["marker-on-wrong-type", 6, 7, "spec.c"],
    ["misplaced-marker", 7, 6, undefined],
  ]);
});

test("@preserveUnknownFields false closes an open object, but not an untyped value", async () => {
  const before = "/** @preserveUnknownFields false */";
  expect(await schemaOf("{ a?: string; [key: string]: unknown }", { before })).toEqual({
    type: "object",
    properties: { a: { type: "string" } },
  });
  expect(await diagnosticsOf(`interface Spec { ${before} a: Json }`)).toMatchObject([{ code: "bad-marker-value" }]);
});
