import { expect, test } from "vitest";
import { diagnosticsOf, schemaOf, specOf } from "../../support/project.js";

const defaultOf = (name) => `/** @default {@link ${name}} */`;

test.each([
  ["const A = 3;", "A", 3],
  ["const A = -9_007_199_254_740_993;", "A", -9007199254740993n],
  ["const KI = 1 << 10, A = (2 * KI - 48) as number;", "A", 2000],
  ['const TAG = "1"; const A = `nginx:${TAG}` + ".0";', "A", "nginx:1.0"],
  ['const B = ["b"] as const; const A = ["a", ...B, null, true];', "A", ["a", "b", null, true]],
  [
    'const n = 1; const B = { x: 1 }; const A = { ...B, n, "y-z": [] } satisfies object;',
    "A",
    { x: 1, n: 1, "y-z": [] },
  ],
  ["const A = { sizes: { most: 9 } } as const;", "A.sizes.most", 9],
  ['enum A { Fast = "fast" }', "A.Fast", "fast"],
  ["enum A { Zero, One }", "A.One", 1],
  ["namespace A { export const B = 2 }", "A.B", 2],
  ["const A = Object.freeze({ x: 1 });", "A", { x: 1 }],
  [String.raw`const A = /^a\/\d+$/giu;`, "A", String.raw`(?i)^a\/\d+$`],
  ["declare const A: 4;", "A", 4],
])("%s", async (types, name, value) => {
  expect((await schemaOf("unknown", { types, before: defaultOf(name) })).default).toEqual(value);
});

test("a constant is found through imports, and in the namespace around the comment", async () => {
  const { properties } = await specOf(
    `import { MOST as A } from "../../lib/index.js"; import * as all from "../../lib/index.js";
    namespace inner { const A = 2; export interface Inner { ${defaultOf("A")} c: number } }
    interface Spec extends inner.Inner { ${defaultOf("A")} a: number; ${defaultOf("all.MOST")} b: number }`,
    { "lib/index.ts": 'export * from "./most.js";', "lib/most.ts": "const ONE = 1; export const MOST = ONE;" },
  );
  expect(properties).toMatchObject({ a: { default: 1 }, b: { default: 1 }, c: { default: 2 } });
});

test.each([
  ["const A = Math.max(1, 2);", "is computed"],
  ["const A = /a/y;", "has a flag"],
  ["let A = 1;", "not a const"],
  ["declare const A: number;", "without its value"],
  ["const A = B, B = A;", "in terms of itself"],
  ["const A = 2 ** 63;", "cannot hold exactly"],
  ["interface A {}", "not a constant"],
  [`const A0 = "x", ${Array.from({ length: 40 }, (_, i) => `A${i + 1} = [A${i}, A${i}]`)}, A = A40;`, "limit"],
])("%s is refused", async (types, cause) => {
  expect(await diagnosticsOf(`${types}\ninterface Spec { ${defaultOf("A")} a: unknown }`)).toMatchObject([
    { code: "bad-marker-value", message: expect.stringContaining(cause) },
  ]);
});
