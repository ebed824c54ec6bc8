import { expect, it } from "vitest";
import { reviewCrdFile } from "../../src/analysis/review-crd.js";
import { showPath } from "../../src/core/path.js";
import { BYPASS_CASES } from "../support/bypass-cases.js";
import { kite } from "../support/diff.js";
import { generateFrom } from "../support/project.js";
import { A, object, skewed, TEXT, WEBHOOK } from "../support/skew.js";

const withRule = (schema, rule) => ({ ...schema, "x-kubernetes-validations": [{ rule }] });
const FIXED = withRule(TEXT, "self == oldSelf");

async function bypasses(crd) {
  const findings = (await reviewCrdFile(crd, {})).filter(({ code }) => code === "version-bypasses-rule");
  return findings.map(({ version, path }) => `${version} ${showPath(path)}`);
}

it.each(BYPASS_CASES)("$name", async ({ sources, bypassed }) => {
  const { diagnostics } = await generateFrom(sources, { allow: ["version-divergence"] });
  const error = { code: "version-bypasses-rule", severity: "error", file: "api/v2/kite.ts", path: bypassed };
  expect(diagnostics).toMatchObject(bypassed ? [{ ...error, related: [{ file: "api/v1/kite.ts" }] }] : []);
});

it("holds in either direction, and behind a webhook", async () => {
  expect(await bypasses(skewed(A, object({ a: FIXED }), { conversion: WEBHOOK }))).toEqual(["v1 spec.a"]);
});

it("passes a version that lacks the field, is not served, or only has looser bounds", async () => {
  expect(await bypasses(skewed(object({ a: TEXT, b: FIXED }), A))).toEqual([]);
  const versions = [{ spec: object({ a: FIXED }) }, { name: "v2", served: false, spec: A }];
  expect(await bypasses(kite({ versions }))).toEqual([]);
  expect(await bypasses(skewed(object({ a: withRule({ ...TEXT, maxLength: 3 }, "self != 'oldSelf'") }), A))).toEqual(
    [],
  );
});

const NUMBER = { type: "integer" };
const PAIR = object({ a: NUMBER, b: NUMBER });
const KEEPS_A = "self.?a == oldSelf.?a";

it("goes by each part of a rule, and by the fields that the part reads", async () => {
  const both = withRule(PAIR, `${KEEPS_A} && self.?b == oldSelf.?b`);
  expect(await bypasses(skewed(both, withRule(PAIR, KEEPS_A)))).toEqual(["v2 spec.b"]);
  expect(await bypasses(skewed(both, withRule(object({ a: NUMBER }), KEEPS_A)))).toEqual([]);
});

it("knows that a parent's rule keeps a field from being removed, and the field's own rule does not", async () => {
  const own = object({ a: withRule(NUMBER, "self == oldSelf"), b: NUMBER });
  expect(await bypasses(skewed(withRule(PAIR, KEEPS_A), own))).toEqual(["v2 spec.a"]);
  const lenient = withRule(PAIR, "!has(self.a) || !has(oldSelf.a) || self.a == oldSelf.a");
  expect(await bypasses(skewed(lenient, own))).toEqual([]);
});

it("counts a field that a version keeps without declaring it", async () => {
  const open = object({}, { "x-kubernetes-preserve-unknown-fields": true });
  expect(await bypasses(skewed(object({ a: FIXED }), open))).toEqual(["v2 spec.a"]);
});

it("finds a status that one version lets anyone write", async () => {
  const root = object({ status: A });
  const guarded = { root, subresources: { status: {} } };
  expect(await bypasses(kite({ versions: [guarded, { name: "v2", root }] }))).toEqual(["v2 status"]);
  expect(await bypasses(kite({ versions: [guarded, { name: "v2", ...guarded }] }))).toEqual([]);
  expect(await bypasses(kite({ versions: [guarded, { name: "v2", spec: A }] }))).toEqual([]);
});
