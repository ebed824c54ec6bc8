// Pairs of specs, in v1 and v2. `bypassed` is the field whose rule in v1 a write through v2 gets around, and `updates`
// are specs that do so when they are written in turn.
const IMMUTABLE = "/** @immutable */";

export const BYPASS_CASES = [
  ["an immutable field", `{ ${IMMUTABLE} a: string }`, "{ a: string }", "a", [{ a: "x" }, { a: "y" }]],
  ["the same rule", `{ ${IMMUTABLE} a?: string }`, `{ ${IMMUTABLE} a?: string }`, undefined, [{ a: "x" }, {}]],
  [
    "the same demand, made on the parent",
    `{ ${IMMUTABLE} a: string }`,
    "{ a: string }",
    undefined,
    [{ a: "x" }, { a: "y" }],
    "@rule oldSelf.a == self.a",
  ],
  [
    "a field that is required in one version only",
    `{ ${IMMUTABLE} a?: string }`,
    `{ ${IMMUTABLE} a: string }`,
    undefined,
    [{ a: "x" }, {}],
  ],
  [
    "a value that is fixed, but can be removed",
    `{ ${IMMUTABLE} a?: string }`,
    "{\n/** @rule self == oldSelf */\na?: string }",
    "a",
    [{ a: "x" }, {}],
  ],
  [
    "a required value that the other version lets go",
    `{ ${IMMUTABLE} a: string }`,
    "{\n/** @rule self == oldSelf */\na?: string }",
    "a",
    [{ a: "x" }, {}],
  ],
  [
    "a required parent that the other version lets go",
    `{ box: { ${IMMUTABLE} a: string } }`,
    "{ box?: {\n/** @rule self == oldSelf */\na: string } }",
    "box.a",
    [{ box: { a: "x" } }, {}],
  ],
  [
    "an object that is frozen field by field",
    `{ ${IMMUTABLE} box: { a: string; b: string } }`,
    `{ box: { ${IMMUTABLE} a: string; ${IMMUTABLE} b: string } }`,
    undefined,
    [{ box: { a: "x", b: "x" } }, { box: { a: "x", b: "y" } }],
  ],
  [
    "an object that may gain a field",
    `{ ${IMMUTABLE} box: { a: string; b?: string } }`,
    `{ box: { ${IMMUTABLE} a: string; ${IMMUTABLE} b?: string } }`,
    "box",
    [{ box: { a: "x" } }, { box: { a: "x", b: "y" } }],
  ],
  [
    "a parent that is optional in one version only",
    `{ box?: { ${IMMUTABLE} a: string } }`,
    `{ box: { ${IMMUTABLE} a: string } }`,
    undefined,
    [{ box: { a: "x" } }, {}],
  ],
  [
    "a parent that can be removed",
    `{ box?: { ${IMMUTABLE} a: string } }`,
    "{ box?: {\n/** @rule self == oldSelf */\na: string } }",
    "box",
    [{ box: { a: "x" } }, {}],
  ],
  [
    "a number that may only grow",
    "{\n/** @rule self >= oldSelf */\nn: Int32 }",
    "{\n/** @maximum 9 */\nn: Int32 }",
    "n",
    [{ n: 2 }, { n: 1 }],
  ],
  [
    "an item of a keyed list",
    `{\n/** @listType map @listMapKey k @maxItems 9 */\nlist: { k: Int32; ${IMMUTABLE} n: Int32 }[] }`,
    "{\n/** @listType map @listMapKey k */\nlist: { k: Int32; n: Int32 }[] }",
    "list[*].n",
    [{ list: [{ k: 1, n: 1 }] }, { list: [{ k: 1, n: 2 }] }],
  ],
].map(([name, first, second, bypassed, updates, secondTag = ""]) => {
  const file = (version, kindTag, tag, spec) => `import type { Int32, Resource } from "crdgen";
/** A kite. ${kindTag} */
export interface Kite extends Resource<"example.com/${version}", "Kite"> {
/** ${tag} */
spec: ${spec};
}`;
  const sources = {
    "api/v1/kite.ts": file("v1", "@storageVersion", "", first),
    "api/v2/kite.ts": file("v2", "", secondTag, second),
  };
  return { name, sources, bypassed: bypassed && `spec.${bypassed}`, updates };
});
