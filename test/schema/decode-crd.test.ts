import { expect, test } from "vitest";
import { collectFindings } from "../../src/core/finding.js";
import { decodeCrd, decodeUsableCrd } from "../../src/schema/decode/decode-crd.js";
import { kite, kiteWith } from "../support/diff.js";

function decode(decoder, document) {
  const findings = [];
  const crd = decoder(document, collectFindings(findings));
  return { crd, findings, codes: findings.map(({ code }) => code) };
}

test.for([
  ["an unknown keyword", kiteWith({ maxLenght: 3 }), "undecodable-crd"],
  ["an unknown keyword of a list's items", kiteWith({ items: { maxLenght: 3 } }), "ignored-key"],
  ["a length that is not whole", kiteWith({ maxLength: 1.5 }), "undecodable-crd"],
  ["a reference that is not text", kiteWith({ $ref: 1 }), "undecodable-crd"],
  ["a status of another shape", { ...kite(), status: [] }, "undecodable-crd"],
])("%s is reported as the server would, and kept for other commands", ([, document, code]) => {
  expect(decode(decodeCrd, document).codes).toEqual([code]);
  expect(decode(decodeUsableCrd, document)).toEqual({ crd: document, findings: [], codes: [] });
});

test("a missing name is empty to the server, and stops other commands", () => {
  const document = kite({ names: { plural: undefined } });
  expect(decode(decodeCrd, document)).toMatchObject({ crd: { spec: { names: { plural: "" } } }, findings: [] });
  expect(decode(decodeUsableCrd, document)).toMatchObject({
    crd: undefined,
    findings: [{ code: "malformed-crd", at: ["spec", "names", "plural"] }],
  });
});

test("the server drops a false flag, which other commands keep", () => {
  const specOf = ({ crd }) => crd.spec.versions[0].schema.openAPIV3Schema.properties.spec;
  const document = kiteWith({ nullable: false });
  expect(specOf(decode(decodeCrd, document))).not.toHaveProperty("nullable");
  expect(specOf(decode(decodeUsableCrd, document))).toHaveProperty("nullable", false);
});

test("of two faults, other commands report the first", () => {
  const document = kiteWith({ minimum: "1", maximum: "2" });
  expect(decode(decodeCrd, document).findings.map(({ at }) => at.at(-1))).toEqual(["minimum", "maximum"]);
  expect(decode(decodeUsableCrd, document).findings.map(({ at }) => at.at(-1))).toEqual(["minimum"]);
});
