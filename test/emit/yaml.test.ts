import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { printYaml } from "../../src/emit/yaml/print.js";
import { AWKWARD_STRINGS } from "../support/awkward-strings.js";

function expectRoundTrip(text) {
  const value = { list: [text, { nested: text }], map: Object.fromEntries([[text, 1]]) };
  for (const version of ["1.1", "1.2"])
    expect(parse(printYaml(value), { version }), JSON.stringify(text)).toEqual(value);
}

test("awkward strings read the same in YAML 1.1 and 1.2", () => {
  AWKWARD_STRINGS.filter((text) => text !== "<<").forEach(expectRoundTrip);
  expect(printYaml({ "<<": "<<" })).toBe('"<<": "<<"\n');
});

test("so do random ones", () => {
  const unit = fc.constantFrom(..."a1 \n\t:#-'\"\\._e|>\x85\u2028");
  fc.assert(fc.property(fc.string({ unit, maxLength: 8 }), expectRoundTrip), { seed: 1, numRuns: 1500 });
});

test("keys are sorted by code unit, numbers keep their digits, and nothing is folded or aliased", () => {
  const shared = { text: "word ".repeat(30).trim() };
  const value = { b: shared, a: shared, 10: 1e-7, 9: 2n ** 63n - 1n, Z: "two\nlines", ["__proto__"]: [1] };
  expect(printYaml(value)).toBe(
    `"10": 1.0e-7\n"9": 9223372036854775807\nZ: |-\n  two\n  lines\n__proto__:\n- 1\na:\n  text: ${shared.text}\nb:\n  text: ${shared.text}\n`,
  );
});
