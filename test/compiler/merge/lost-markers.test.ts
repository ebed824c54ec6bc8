import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readComment } from "../../../src/compiler/markers/comments.js";
import { mergeApi } from "../../../src/compiler/merge/index.js";
import { reportLostMarkers } from "../../../src/compiler/merge/schema/lost-markers.js";
import { toDocument } from "../../../src/compiler/merge/to-document.js";
import { nodeOf } from "../../../src/compiler/model/node.js";
import { canonicalText } from "../../../src/core/json.js";
import { diagnosticsOf, generateFrom } from "../../support/project.js";

const found = async (types) => (await diagnosticsOf(types)).map(({ code, line }) => `${code} at ${line}`);

describe("a marker that the schema has no room for is reported", () => {
  test.each([
    ["a member's title", "interface Spec { a: A | { y: 1 } }\n/** @title A */\ninterface A { x: 1 }"],
    [
      "the second of two examples",
      'interface Spec { a: { k: "a"; /** @example x */ n: string } | { k: "b";\n/** @example y */\nn: string } }',
    ],
  ])("%s, which changes no verdict", async (_name, types) => {
    expect(await found(types)).toEqual(["documentation-dropped at 3"]);
  });

  test.each([
    ["a default beside unknown values", "interface Spec { a: A | Json }\n/** @default x */\ntype A = string;"],
    ["a field of type never", "interface Spec {\n/** @default x */\na?: never; b: 1 }"],
    ["a list type past the depth", "interface Spec {\n/** @maxDepth 1 @listType set */\nnext?: Spec[] }"],
  ])("%s", async (_name, types) => {
    expect(await found(types)).toEqual(["markers-dropped at 3"]);
  });

  test("by the invariant, if a step of the merger loses its node", () => {
    const at = { file: "a.ts", line: 1, column: 1 };
    const notes = readComment({ text: "/** @maxLength 3 */", at }, "type", () => undefined);
    const type = { is: "annotated", type: { is: "scalar", name: "string", at }, notes, rulesLast: false, at };
    const codes = [];
    reportLostMarkers(type, nodeOf({ type: "string" }, at), new Set(), (code) => codes.push(code));
    expect(codes).toEqual(["markers-dropped"]);
  });
});

test.each([
  ["a wider member", "interface Spec { a: Short | string; b: Short | Json }"],
  ["both positions of a tuple", "interface Spec { a: [Short, Same] }\n/** @maxLength 3 */ type Same = string;"],
  ["a type that @type replaces", "interface Spec { /** @type string */ a: { b: Short } }"],
  ["a member that has no values", "interface Spec { a: { b: Short; c: never } | { d: 1 } }"],
  [
    "a field that is overridden with never",
    "interface Base { /** @minLength 1 */ a?: Short } interface Spec extends Base { a?: never; b: 1 }",
  ],
  ["the levels above @maxDepth", "interface Spec { name: Short; /** @maxDepth 2 */ next?: Spec }"],
])("the markers on %s count as applied", async (_name, types) => {
  expect(await found(`${types}\n/** @maxLength 3 */ type Short = string;`)).toEqual([]);
});

test("two parts of a kind cannot give a version's fact two values", async () => {
  const { diagnostics } = await generateFrom({
    "api/v1/a.ts": `import type { Resource } from "crdgen";
      /** @deprecated one */ export interface A extends Resource<"example.com/v1", "A"> {}
      /** @deprecated two */ export interface A { spec: { a: string } }`,
  });
  expect(diagnostics).toMatchObject([{ code: "conflicting-markers", line: 3, related: [{ line: 2 }] }]);
  expect(diagnostics[0].message).toContain('"two" here, but "one"');
});

test("the order of a union's members moves no byte, if they have no written order", () => {
  const at = { file: "a.ts", line: 1, column: 1 };
  const leaves = [
    ...["string", "Int32"].map((name) => ({ is: "scalar", name, at })),
    ...["a", "b", 1].map((value) => ({ is: "literal", value, at })),
  ];
  const never = { is: "never", at };
  const field = (name, type, required) => ({ name, type, at, required: { value: required, at }, notes: [] });
  const someField = (name) =>
    fc.option(
      fc
        .tuple(fc.constantFrom(...leaves, never, never), fc.boolean())
        .map(([type, required]) => field(name, type, required && type !== never)),
      { freq: 3 },
    );
  const object = fc
    .tuple(someField("x"), someField("y"))
    .map((fields) => ({ is: "object", fields: fields.filter(Boolean), at }));
  const members = fc.oneof(fc.array(object, { minLength: 2, maxLength: 4 }), fc.subarray(leaves, { minLength: 2 }));
  const merged = (members) => {
    const type = { is: "object", fields: [field("spec", { is: "union", members, ordered: false, at }, true)], at };
    const name = (value) => ({ value, at });
    const { crds } = mergeApi([{ group: name("a.io"), version: name("v1"), kind: name("A"), at, markers: [], type }]);
    return canonicalText(toDocument(crds[0]));
  };
  fc.assert(
    fc.property(members, (each) => merged(each) === merged(each.toReversed())),
    { seed: 3, numRuns: 1500 },
  );
});
