import { expect, it } from "vitest";
import { shownField } from "../../../src/analysis/diff/change.js";
import { compareCrds } from "../../../src/analysis/diff/compare-crds.js";
import { kite } from "../../support/diff.js";

const TEXT = { type: "string" };
const OPEN = { "x-kubernetes-preserve-unknown-fields": true };
const object = (properties, more) => ({ type: "object", properties, ...more });
const list = (items) => ({ type: "array", items });

async function problems(before, after) {
  const crd = (root) => kite({ versions: [{ root }] });
  const changes = await compareCrds(crd(before), crd(after));
  return changes.filter(({ level }) => level !== "info").map((change) => `${change.level} ${shownField(change)}`);
}

it.each([
  ["risky", ".a", object({}, OPEN), object({ a: TEXT }, OPEN)],
  ["risky", ".a", object({}, OPEN), object({ a: OPEN }, OPEN)],
  ["risky", ".a.b", object({ a: object({}, OPEN) }), object({ a: object({ b: list(TEXT) }, OPEN) })],
  ["risky", ".a", object({ a: TEXT }), object({ a: TEXT }, { required: ["a"] })],
  ["risky", ".a", object({}), object({ a: TEXT }, { required: ["a"] })],
  ["risky", "[*].a", list(object({ a: TEXT })), list(object({ a: TEXT }, { required: ["a"] }))],
  ["breaking", ".a", object({ a: TEXT }, OPEN), object({ a: { type: "integer" } }, OPEN)],
  ["breaking", ".a", object({ a: TEXT }), object({})],
  ["breaking", "", object({}, OPEN), object({})],
])("is %s at status%s, and breaking in the spec (%#)", async (level, path, before, after) => {
  expect(await problems(object({ status: before }), object({ status: after }))).toEqual([`${level} status${path}`]);
  expect(
    await problems(object({ spec: object({ status: before }) }), object({ spec: object({ status: after }) })),
  ).toEqual([`breaking spec.status${path}`]);
});

it("is breaking if the status itself becomes required, since no resource could be created", async () => {
  const root = object({ status: object({}) });
  expect(await problems(root, { ...root, required: ["status"] })).toEqual(["breaking status"]);
});
