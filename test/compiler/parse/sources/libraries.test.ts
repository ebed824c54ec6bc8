import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, widget } from "../../../support/project.js";
import { compileProject } from "../../../support/real-project.js";

const withPackages = (files) => compileProject(files, { node_modules: join(ROOT, "node_modules") });

const NAME = { type: "string", description: "Its name.", maxLength: 5 };

test("type-fest's helpers keep the user's comments, and add none of their own", async () => {
  const { fields, diagnostics } = await withPackages(
    widget(`import type { JsonObject, Merge, PartialDeep, Simplify, Tagged } from "type-fest";
    interface Named { /** Its name. @maxLength 5 */ name: string }
    interface Spec { a: Simplify<Named>; b: PartialDeep<Named>; c: Merge<{ name: 1 }, Named>; d: Tagged<string, "Id">; e: JsonObject }`),
  );
  const named = { type: "object", properties: { name: NAME } };
  expect(fields).toEqual({
    a: { ...named, required: ["name"] },
    b: named,
    c: { ...named, required: ["name"] },
    d: { type: "string" },
    e: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
  });
  expect(diagnostics).toEqual([]);
});

test.each([
  ["", true, [{ code: "open-root", line: 3 }]],
  ["@preserveUnknownFields", true, []],
  ["@preserveUnknownFields false", undefined, []],
])("a kind with %j that extends GenericKind keeps unknown fields: %s", async (tag, isOpen, warnings) => {
  const { root, diagnostics } = await withPackages({
    "api/v1/kite.ts": `import { GenericKind } from "kubernetes-fluent-client";
      /** @resource @group example.com ${tag} */
      export class Kite extends GenericKind { spec?: { a: string } }`,
  });
  expect(root["x-kubernetes-preserve-unknown-fields"]).toBe(isOpen);
  expect(diagnostics).toMatchObject(warnings);
});
