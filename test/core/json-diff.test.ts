import fc from "fast-check";
import { expect, test } from "vitest";
import { canonicalText } from "../../src/core/json.js";
import { diffJson, findVariations, splitIntoEntries } from "../../src/core/json-diff.js";
import { showPath, startsWith } from "../../src/core/path.js";

const rows = (differences) => differences.map(({ path, before, after }) => [showPath(path), before, after]);
const byIndex = { pairItems: () => "index" };
const byKeys = (...keys) => ({ pairItems: () => ({ keys }) });

test("differences are the smallest parts, sorted by path, and null is not the same as absent", () => {
  expect(rows(diffJson({ z: { b: 1, a: 1 }, n: null }, { z: { a: 2, b: 1 }, c: { d: 1 } }))).toEqual([
    ["c", undefined, { d: 1 }],
    ["n", null, undefined],
    ["z.a", 1, 2],
  ]);
});

test("numbers are compared by value, to the last digit", () => {
  expect(diffJson(2n ** 60n, 2 ** 60)).toEqual([]);
  expect(diffJson(2n ** 60n + 1n, 2 ** 60)).toHaveLength(1);
  expect(diffJson(1, "1")).toHaveLength(1);
});

test("a key that every JavaScript object inherits is an ordinary key", () => {
  expect(rows(diffJson({}, JSON.parse('{ "__proto__": 1, "constructor": 2 }')))).toEqual([
    ["__proto__", undefined, 1],
    ["constructor", undefined, 2],
  ]);
});

test("lists are compared whole, unless the caller pairs their items", () => {
  expect(rows(diffJson([1, 2], [1, 3, 4]))).toEqual([["", [1, 2], [1, 3, 4]]]);
  expect(rows(diffJson([1, 2], [1, 3, 4], byIndex))).toEqual([
    ["[1]", 2, 3],
    ["[2]", undefined, 4],
  ]);
});

test("items that are paired by key may move", () => {
  const port = (protocol, name) => ({ port: 53, protocol, name });
  const [before, after] = [
    [port("TCP", "a"), port("UDP", "b")],
    [port("UDP", "c"), port("TCP", "a")],
  ];
  const differences = diffJson(before, after, byKeys("port", "protocol"));
  expect(rows(differences)).toEqual([["[port=53,protocol=UDP].name", "b", "c"]]);
  expect(startsWith(differences[0].path, [{ key: { protocol: "UDP", port: 53 } }])).toBe(true);
});

test.each([
  ["repeated", [{ name: "a", v: 1 }, { name: "a" }]],
  ["missing", [{ name: "a" }, { v: 1 }]],
  ["asked of a scalar", [{ name: "a" }, 1]],
])("no item is lost when a key is %s", (_case, after) => {
  expect(rows(diffJson([{ name: "a" }], after, byKeys("name")))).toEqual([["", [{ name: "a" }], after]]);
});

test("an atomic path is reported whole", () => {
  const isAtomic = (path) => path[0] === "a";
  expect(rows(diffJson({ a: { x: 1 }, b: { x: 1 } }, { a: { x: 2 }, b: { x: 2 } }, { isAtomic }))).toEqual([
    ["a", { x: 1 }, { x: 2 }],
    ["b.x", 1, 2],
  ]);
});

test("an added object is split into its entries, and a replaced scalar is not", () => {
  expect(rows(splitIntoEntries({ path: ["m"], after: { a: 1 } }))).toEqual([["m.a", undefined, 1]]);
  expect(splitIntoEntries({ path: ["m"], before: null, after: { a: 1 } })).toBeUndefined();
});

test("among several values, a change of order is told from a change of value", () => {
  const [a, b] = [{ name: "a" }, { name: "b" }];
  const values = [
    { list: [a, b], n: 1 },
    { n: 1, list: [b, a] },
    { list: [a, b], n: 2 },
  ];
  expect(findVariations(values, byKeys("name")).map(({ path, varies, values }) => [path, varies, values[1]])).toEqual([
    [[], "key-order", ["n", "list"]],
    [["list"], "item-order", [b, a]],
    [["n"], "value", 1],
  ]);
});

test("making each reported change turns the first value into the second", () => {
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, 1, "a"),
      fc.array(tie("json"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom("a", "b"), tie("json")),
    ),
  }));
  const changed = (value, [step, ...rest], after) => {
    if (step === undefined) return after;
    return Object.assign(Array.isArray(value) ? [] : {}, value, { [step]: changed(value[step], rest, after) });
  };
  const withoutHoles = (_key, value) => (Array.isArray(value) ? value.filter((item) => item !== undefined) : value);
  fc.assert(
    fc.property(json, json, (before, after) => {
      const result = diffJson(before, after, byIndex).reduce(
        (value, each) => changed(value, each.path, each.after),
        before,
      );
      expect(canonicalText(JSON.parse(JSON.stringify(result, withoutHoles)))).toBe(canonicalText(after));
    }),
    { seed: 1, numRuns: 500 },
  );
});
