// A CRD from crdgen 0.1 has each member of a discriminated union list the fields that it refuses.
import { expect, test } from "vitest";
import { kiteWith, problems } from "../../support/diff.js";
import { specOf } from "../../support/project.js";

const indices = Array.from({ length: 30 }, (_, index) => index);

function listingRefusals({ allOf, ...union }, isRefused) {
  const conditionOf = (own) => {
    const refused = indices.filter((other) => isRefused(own, other)).map((other) => [`own${other}`, { not: {} }]);
    const isNamed = { required: ["tag"], properties: { tag: { enum: [`t${own}`] } } };
    return { anyOf: [{ required: [`own${own}`], properties: Object.fromEntries(refused) }, { not: isNamed }] };
  };
  expect(JSON.stringify(allOf).length).toBeLessThan(300 * indices.length);
  return kiteWith({ ...union, allOf: indices.map(conditionOf) });
}

test("the linear form of a union is no breaking change, unless the other took more", async () => {
  const linear = await specOf(
    `type Spec = ${indices.map((each) => `{ tag: "t${each}"; own${each}: string }`).join(" | ")};`,
  );
  const before = listingRefusals(linear, (own, other) => own !== other);
  expect(await problems(before, kiteWith(linear))).toEqual([]);
  const looser = listingRefusals(linear, (own, other) => own !== other && (own !== 3 || other !== 7));
  expect(await problems(looser, kiteWith(linear))).toEqual(["condition-added spec"]);
});
