// Records the diagnostic codes in the values that tests make assertions about, in the file that PROVOKED_CODES names.
// scripts/unprovoked-codes.js then lists the codes that no test has provoked.
import { appendFileSync } from "node:fs";
import { afterAll, chai } from "vitest";

const MATCHERS = ["toBe", "toEqual", "toStrictEqual", "toMatchObject", "toMatch", "toContain", "toContainEqual"];
const DEEPEST = 5;
const LONGEST_LINE = 300;
const found = new Set();

/** A code is the whole of a string, starts a short one, or is printed as the CLI prints it. */
function record(value, depth) {
  if (typeof value === "string") {
    if (value.length < LONGEST_LINE) for (const word of value.split(/[\s:]+/, 3)) found.add(word);
    for (const [, text, json] of value.matchAll(/(?:error|warning|info)\[([a-z-]+)\]|"code": ?"([a-z-]+)"/g))
      found.add(text ?? json);
  } else if (typeof value === "object" && value !== null && depth < DEEPEST && !ArrayBuffer.isView(value)) {
    for (const member of Object.values(value).slice(0, 100)) record(member, depth + 1);
  }
}

for (const matcher of process.env.PROVOKED_CODES ? MATCHERS : []) {
  chai.Assertion.overwriteMethod(
    matcher,
    (original) =>
      function (...args) {
        record(chai.util.flag(this, "object"), 0);
        return original.apply(this, args);
      },
  );
}

afterAll(() => {
  const codes = [...found].filter((word) => /^[a-z]+(?:-[a-z]+)*$/.test(word));
  if (codes.length > 0) appendFileSync(process.env.PROVOKED_CODES, `${codes.join("\n")}\n`);
});
