import { expect, test } from "vitest";
import { readComment } from "../../../src/compiler/markers/comments.js";
import { untypedJson } from "../../../src/compiler/markers/written-value.js";

const CONSTANTS = {
  MAX: { value: 3 },
  HUGE: { value: 9223372036854775807n },
  "Mode.Fast": { value: "Fast" },
  MODES: { value: ["a, b", "c"] },
  LIMITS: { value: { cpu: "1", "a: b": [2] } },
  LABEL: { value: "[a-z]+" },
  QUOTE: { value: 'it\'s "so"' },
  NOW: { problem: "is computed" },
};

function read(tag) {
  const found = [];
  const comment = { text: `/** ${tag} */`, at: { file: "a.ts", line: 1, column: 1 } };
  const { markers } = readComment(
    comment,
    "field",
    (code, { message }) => found.push(`${code}: ${message}`),
    (name) => CONSTANTS[name],
  );
  const plain = (value) => (Array.isArray(value) ? value.map(plain) : value.form ? untypedJson(value) : value);
  return { values: markers.map(({ value }) => plain(value)), found };
}

test.each([
  ["@maxLength {@link MAX}", 3],
  ["@maxLength {@linkcode MAX | the limit}", 3],
  ["@maximum {@link HUGE}", 9223372036854775807n],
  ["@default {@link Mode.Fast}", "Fast"],
  ["@default {@link LIMITS}", { cpu: "1", "a: b": [2] }],
  [
    '@default { mode: {@link Mode.Fast}, all: [{@link MAX}], text: "a, {@link MAX}, b" }',
    { mode: "Fast", all: [3], text: "a, {@link MAX}, b" },
  ],
  ['@default "{@link MAX}"', "{@link MAX}"],
  ["@enum {@link MODES}", ["a, b", "c"]],
  ["@enum {@link Mode.Fast}, x, {@link MODES}", ["Fast", "x", "a, b", "c"]],
  ["@pattern {@link LABEL}", "[a-z]+"],
  ["@pattern ^{@link LABEL}(-{@link LABEL}){0,{@link MAX}}$", "^[a-z]+(-[a-z]+){0,3}$"],
  ["@rule self.size() <= {@link MAX} && self != '{@link MAX}'", { rule: "self.size() <= 3 && self != '{@link MAX}'" }],
  ["@rule self != {@link QUOTE}", { rule: String.raw`self != "it's \"so\""` }],
  ["@rule self in {@link MODES}", { rule: 'self in ["a, b", "c"]' }],
  ['@rule { rule: "true", message: {@link QUOTE} }', { rule: "true", message: 'it\'s "so"' }],
  ["@description See {@link MAX}.", "See MAX."],
])("%s", (tag, value) => {
  expect(read(tag)).toEqual({ values: [value], found: [] });
});

test("a tag may follow a link in a one-line block", () => {
  expect(read("@maxLength {@link MAX} @minLength 1").values).toEqual([3, 1]);
});

test.each([
  ["@maxLength {@link NOPE}", "@maxLength names NOPE, which is not a constant that is in scope here."],
  ["@default {@link NOW}", "@default names NOW, which is computed."],
  ["@maxLength {@link Mode.Fast}", '@maxLength takes a number, not "Fast".'],
  ["@pattern ^{@link MODES}", "@pattern names MODES, which holds a list or an object where a single value is needed."],
])("%s is an error", (tag, message) => {
  expect(read(tag)).toEqual({ values: [], found: [`bad-marker-value: ${message}`] });
});
