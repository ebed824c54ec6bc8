// The parser's finished items are taken from it while it runs. These tests fail if an upgrade of yaml breaks that.
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { NodeTable } from "../../src/host/manifests/node-table.js";
import { parseYaml } from "../../src/host/manifests/yaml-syntax.js";

function treeOf(text, batch) {
  const table = new NodeTable(text, () => ({ file: "a", line: 1, column: 1 }));
  const { root, fault } = parseYaml(table, 0, text.length, batch);
  const show = (node) => [
    table.typeOf(node),
    // A key that is left out has no place of its own.
    table.sourceOf(node) && [table.startOf(node), table.endOf(node)],
    table.extrasOf(node),
    children(node).map(show),
  ];
  // A collection as a key is refused when the tree is read, if the parser has not refused it.
  const children = (node) => Array.from({ length: table.sizeOf(node) }, (_, index) => table.childOf(node, index));
  const hasBadKey = (node) =>
    children(node).some(
      (child, index) =>
        hasBadKey(child) || (table.typeOf(node) === "map" && index % 2 === 0 && table.sizeOf(child) > 0),
    );
  return fault || (root !== undefined && hasBadKey(root)) ? "fault" : root === undefined ? "empty" : show(root);
}

const texts = fc
  .tuple(fc.jsonValue({ maxDepth: 4 }), fc.constantFrom("block", "flow"), fc.boolean())
  .map(([value, collectionStyle, indentSeq]) =>
    stringify({ a: value, b: [value, 1, { c: "x\ny" }], d: 2 }, { collectionStyle, indentSeq, lineWidth: 20 }),
  );
const edits = fc.array(
  fc.tuple(
    fc.nat(),
    fc.constantFrom("\n", " # c\n", "\n    # c\n", " ", ",", "- ", ": ", "? ", "&a ", "!t ", "]", '"'),
  ),
  { maxLength: 2 },
);

test("the tree, and whether there is a fault, do not depend on when items are moved", () => {
  const property = fc.property(texts, edits, fc.integer({ min: 1, max: 9 }), (sound, changes, batch) => {
    const text = changes.reduce(
      (each, [at, add]) => each.slice(0, at % each.length) + add + each.slice(at % each.length),
      sound,
    );
    expect(treeOf(text, batch), text).toEqual(treeOf(text, Infinity));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a key that lies far into its map is not taken for a long one", () => {
  const text = Array.from({ length: 400 }, (_, index) => `key${index}: value\n`).join("");
  expect(treeOf(text, 50).at(-1)).toHaveLength(800);
});
