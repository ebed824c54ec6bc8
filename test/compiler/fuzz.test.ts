import fc from "fast-check";
import { expect, test } from "vitest";
import { readComments } from "../../src/compiler/markers/comments.js";
import { spellingsOf } from "../../src/compiler/markers/kubebuilder-reader.js";
import { MARKER_NAMES } from "../../src/compiler/markers/table.js";
import { diagnosticsOf } from "../support/project.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 1);
const AT = { file: "a.ts", line: 1, column: 1 };

const piece = fc.oneof(
  fc.constantFrom(
    ...`{ } [ ] , ; : = := " ' \` \\ \\x \\u \\U0011 ! & * # - . @ + // --- \`\`\` {@link *\\/ % ? |`.split(" "),
  ),
  fc.constantFrom(
    ..."a rule message name type path properties required allOf items null true 0 -1 0.5 1e999 99999999999999999999 __proto__ string".split(
      " ",
    ),
  ),
  fc.constantFrom(" ", " ", ": ", ", ", "\n * ", "\t"),
  fc.string({ unit: "binary", maxLength: 2 }),
);
const value = fc.array(piece, { maxLength: 10 }).map((pieces) => pieces.join(""));
const tag = fc
  .tuple(fc.constantFrom("", "", "items.", "values."), fc.constantFrom(...MARKER_NAMES), value)
  .map(([step, name, text]) => `@${step}${name} ${text}`);
const marker = fc
  .tuple(fc.constantFrom(...MARKER_NAMES.flatMap(spellingsOf)), fc.constantFrom("=", ":=", ":", ""), value)
  .map(([{ name, argument }, separator, text]) => `+${name}${argument ? `:${argument}` : ""}${separator}${text}`);
const comment = fc.oneof(
  fc
    .array(fc.oneof(tag, marker, value), { maxLength: 3 })
    .map((lines) => `/** ${lines.join("\n * ").replaceAll("*/", "* /")} */`),
  marker.map((text) => `// ${text.replace(/[\r\n\u2028\u2029]/g, " ")}`),
);

test("any comment gives markers or diagnostics, on its own lines, and never an exception", () => {
  const property = fc.property(comment, fc.constantFrom("field", "type", "kind", "folder"), (text, placement) => {
    const places = [];
    const { markers } = readComments([{ text, at: AT }], placement, (_code, { at }) => places.push(at));
    for (const { line } of [...places, ...markers.map(({ at }) => at)])
      expect(line).toBeLessThanOrEqual(text.split("\n").length);
  });
  fc.assert(property, { seed: 3, numRuns: 5000 * RUNS });
});

test("any comment on any type gives a CRD or diagnostics with a place", async () => {
  const type = fc.constantFrom(
    "string",
    "Int32",
    "Quantity",
    "string[]",
    "Record<string, number>",
    "{ a?: string }",
    "unknown",
    '"a" | null',
  );
  const fields = fc.array(fc.tuple(comment, type), { minLength: 10, maxLength: 10 });
  const property = fc.asyncProperty(fields, async (all) => {
    const diagnostics = await diagnosticsOf(
      `interface Spec {\n${all.map(([text, name], index) => `${text}\nf${index}?: ${name};`).join("\n")}\n}`,
    );
    expect(diagnostics.filter(({ line }) => line === undefined)).toEqual([]);
  });
  await fc.assert(property, { seed: 4, numRuns: 150 * RUNS });
});

test.each([
  ["brackets in a tag", `/** @default ${"[".repeat(50_000)}${"]".repeat(50_000)} */ a: unknown`, "bad-marker-value"],
  ["braces in a marker", `// +kubebuilder:default=${"{".repeat(50_000)}\na: unknown`, "bad-marker-value"],
  ["object types", `a: ${"{ a: ".repeat(150)}string${" }".repeat(150)}`, "limit-exceeded"],
  [
    "object types, past what the compiler can parse",
    `a: ${"{ a: ".repeat(20_000)}string${" }".repeat(20_000)}`,
    "limit-exceeded",
  ],
  ["lists", `a: string${"[]".repeat(20_000)}`, "limit-exceeded"],
  ["parentheses", `a: ${"(".repeat(900)}string${")".repeat(900)}`, "limit-exceeded"],
  ["steps in a tag", `/** @${"items.".repeat(20_000)}minLength 1 */ a: string[]`, "marker-on-wrong-type"],
])("deeply nested %s are refused", async (_name, field, code) => {
  expect((await diagnosticsOf(`interface Spec {\n${field}\n}`)).map((each) => each.code)).toEqual([code]);
});
