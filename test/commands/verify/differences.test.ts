import { expect, test } from "vitest";
import { compareVersionEntries, showMismatches } from "../../../src/commands/verify/differences.js";

const version = (spec, rest = {}) => ({ name: "v1", schema: { openAPIV3Schema: { properties: { spec } } }, ...rest });

test.each([
  [{ default: { a: 1, b: 1 } }, { default: { a: 2, b: 1 } }, "v1 spec (default)\n- {a: 1, b: 1}\n+ {a: 2, b: 1}"],
  [{}, { properties: { default: { type: "string" } } }, 'v1 spec.default\n+ {type: "string"}'],
  [{ additionalProperties: true }, {}, "v1 spec[*]\n- true"],
  [{ items: { minimum: 1 } }, { items: {} }, "v1 spec[*] (minimum)\n- 1"],
])("the change from %j to %j is shown at its field", (before, after, shown) => {
  expect(showMismatches(compareVersionEntries(version(before), version(after)))).toBe(shown);
});

test("a change outside the schema is shown by its path in the version", () => {
  const mismatches = compareVersionEntries(version({}, { served: true }), version({}, { served: false }));
  expect(showMismatches(mismatches)).toBe("v1 served\n- true\n+ false");
});
