import { describe, expect, test } from "vitest";
import { checkCrd } from "../../src/apiserver/check/check-crd.js";
import { FILE_VOCABULARY } from "../../src/apiserver/check/vocabulary.js";
import { refusedMultiple } from "../../src/apiserver/exact-bounds.js";
import { SINCE } from "../../src/apiserver/features.js";
import { isError } from "../../src/core/finding.js";
import { RELEASES } from "../../src/core/release.js";
import { createValidator } from "../../src/runtime/index.js";
import { kiteCrd } from "../support/kite-crd.js";
import { casesFor, kite, RELEASE_CASES } from "../support/release-cases.js";

const WARNED = { "ignored-key": "dropped", "unportable-pattern": "doubtful", "non-scalar-set": "warned" };

async function judge({ crd, spec, oldStatus, newStatus }, kubernetes) {
  const findings = await checkCrd(crd, FILE_VOCABULARY, kubernetes);
  const error = findings.find(isError);
  if (error) return { outcome: "CRD refused", message: error.message };
  if (spec === undefined && !newStatus) return { outcome: WARNED[findings[0]?.code] ?? "accepted" };
  const { admit } = await createValidator(crd, { kubernetes });
  const { ok, problems } = newStatus
    ? admit(kite({ status: newStatus }), { old: kite({ status: oldStatus }), subresource: "status" })
    : admit(kite({ spec }));
  return { outcome: ok ? "accepted" : "refused", message: problems[0]?.message };
}

test("each row of the table has a case", () => {
  expect(Object.keys(RELEASE_CASES)).toEqual(Object.keys(SINCE));
});

describe.for(RELEASES)("Kubernetes %s", (release) => {
  test.for(casesFor(release))("$feature $index: $outcome", async (each) => {
    const { outcome, message = "" } = await judge(each, release);
    expect(outcome).toBe(each.outcome);
    const isAcceptedLater = outcome.endsWith("refused") && !each.after.endsWith("refused");
    const named = /The first release that accepts it is Kubernetes (1\.\d+)\.$/.exec(message)?.[1];
    expect(named).toBe(isAcceptedLater ? SINCE[each.feature] : undefined);
  });
});

const findingsFor = (field, release) => checkCrd(kiteCrd({ field }), FILE_VOCABULARY, release);
const ruled = (rule) => ({ type: "string", maxLength: 60, "x-kubernetes-validations": [{ rule }] });

test("a refusal names the release that accepts the whole rule, and none if there is none", async () => {
  const [first] = await findingsFor(ruled("isIP(self) || isSemver(self)"), "1.30");
  expect(first).toMatchObject({
    code: "rule-unknown-function",
    message:
      "The rule does not compile: Kubernetes 1.30 accepts no function isIP() in a new rule, at `isIP(self) || isSemver(self)`. The first release that accepts it is Kubernetes 1.34.",
    fix: "Write the rule without it. If none of your servers is older than 1.34, pass --kubernetes 1.34 or set it in crdgen.yaml.",
  });
  const [mistyped] = await findingsFor(ruled("isIP(1)"), "1.30");
  expect(mistyped.message).not.toContain("first release");
});

test("a format that the release does not know gets a warning", async () => {
  const field = { type: "string", format: "k8s-short-name" };
  expect(await findingsFor(field, "1.34")).toMatchObject([
    { code: "ignored-format", message: expect.stringContaining("1.35") },
  ]);
  expect(await findingsFor(field, "1.35")).toEqual([]);
});

test.for([
  ["self.`a-b` == ''", "rule-unknown-field"],
  ["self.`size`() == 1", "rule-syntax"],
  ["`self` == self", "rule-syntax"],
  ["[1].all(self, has(.self.a__dash__b))", "rule-not-checked"],
  ["[1].includes(1)", "rule-unknown-function"],
])("1.37 gives no pass to %s", async ([rule, code]) => {
  const field = { ...ruled(rule), type: "object", properties: { "a-b": { type: "string" } } };
  expect(await findingsFor(field, "1.37")).toMatchObject([{ code }]);
});

test("1.37 does not bound the name of a schema that declares all four fields of a resource", async () => {
  const text = { type: "string" };
  const metadata = { type: "object", properties: { name: text, generateName: text } };
  const rules = [{ rule: "self.metadata.name.contains(self.metadata.name)" }];
  const root = { properties: { apiVersion: text, kind: text, metadata }, "x-kubernetes-validations": rules };
  expect(await checkCrd(kiteCrd({ root }), FILE_VOCABULARY, "1.37")).toMatchObject([{ code: "rule-cost" }]);
});

test("the least int64 is no bound for 1.36, which reads it from its shortest digits", async () => {
  const field = { type: "integer", format: "int64", minimum: -(2n ** 63n) };
  expect(await findingsFor(field, "1.35")).toEqual([]);
  expect(await findingsFor(field, "1.36")).toMatchObject([{ code: "unusable-bound" }]);
});

test("a decimal step is reported only for the releases that refuse one of its multiples", async () => {
  const field = { type: "number", anyOf: [{ multipleOf: 0.01 }, { multipleOf: 1 }] };
  expect(await findingsFor(field, "1.36")).toMatchObject([{ code: "unusable-bound" }]);
  expect(await findingsFor(field, "1.37")).toEqual([]);
});

test("a step that the oldest release divides by exactly needs no rule in a later one", () => {
  const steps = Array.from({ length: 250 }, (_, index) => (index + 1) / 100);
  const exact = steps.filter((step) => refusedMultiple(step, RELEASES[0]) === undefined);
  expect(exact).toContain(0.25);
  expect(exact.filter((step) => refusedMultiple(step, RELEASES.at(-1)) !== undefined)).toEqual([]);
});

// cel-go 0.29 limits the minutes in a function that these methods do not call.
test("1.37 still takes a zone's offset of 60 minutes", async () => {
  const field = { ...ruled("self.getHours('+00:60') == 1"), format: "date-time" };
  const { admit } = await createValidator(kiteCrd({ field }), { kubernetes: "1.37" });
  expect(admit(kite({ spec: "2024-01-01T00:00:00Z" }))).toMatchObject({ ok: true, warnings: [] });
});
