import { expect, test } from "vitest";
import { printJson } from "../../src/emit/json.js";
import { install, refusalOf, request } from "../support/cluster.js";
import { crdOf, expectVerdicts, GROUPS, ROOT_NAMES, typesOf, withMetadata } from "../support/enforced-cases.js";
import { generateFrom, widget } from "../support/project.js";

const WIDGETS = "/apis/example.com/v1/namespaces/default/widgets";
const WIDGET = { apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "w" } };

/** The text keeps every digit of an int64. Strict validation refuses a field that would be pruned. */
async function isCreated(parts) {
  const path = `${WIDGETS}?dryRun=All&fieldValidation=Strict`;
  return (await request("POST", path, printJson({ ...WIDGET, ...parts }))).status === 201;
}

test.each(GROUPS)("the server takes the values of each type in %s, and no others", async (_group, cases) => {
  await install((await crdOf(typesOf(cases))).text);
  await expectVerdicts(cases, (spec) => isCreated({ spec }));
});

test("a bare bound of 0.001 takes 0, which is why it gets a condition", async () => {
  const types = "interface Spec { /** @schema { minimum: 0.001 } */ watts: number }";
  await install((await generateFrom(widget(types), { allow: ["unusable-bound"] })).crds[0].text);
  expect(await refusalOf({ watts: 0 })).toBeUndefined();
});

test.each(ROOT_NAMES)("the server holds a root's metadata to %s", async (type, declared, taken, refused) => {
  await install((await generateFrom(withMetadata(type, declared))).crds[0].text);
  const all = [...taken, ...refused];
  const verdicts = await Promise.all(all.map((metadata) => isCreated({ metadata })));
  expect(all.filter((_, index) => verdicts[index])).toEqual(taken);
});

test("an optional spec, and an optional status behind its subresource, keep their immutable values", async () => {
  const { crds } = await generateFrom({
    "api/v1/widget.ts": `import type { Resource } from "crdgen";
      /** @group example.com @statusSubresource */
      export interface Widget extends Resource { spec?: Fixed; status?: Fixed }
      interface Fixed { /** @immutable */ id?: string }`,
  });
  await install(crds[0].text);
  await request("POST", WIDGETS, { ...WIDGET, spec: { id: "a" } });
  const patch = async (path, body) =>
    (await request("PATCH", WIDGETS + path, body, "application/merge-patch+json")).status;
  expect(await patch("/w/status", { status: { id: "a" } })).toBe(200);
  expect(await patch("/w", { metadata: { labels: { a: "b" } }, status: null })).toBe(200);
  expect([await patch("/w", { spec: null }), await patch("/w/status", { status: null })]).toEqual([422, 422]);
});
