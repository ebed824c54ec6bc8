import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, widget } from "../../../support/project.js";
import { compileProject } from "../../../support/real-project.js";

const withPackages = (files) => compileProject(files, { node_modules: join(ROOT, "node_modules") });

const NAME = { type: "string", description: "Its name.", maxLength: 5 };

describe("a schema library's value", () => {
  const ZOD = `const S = z.object({
    /** Its name. @maxLength 5 */ name: z.string().max(63),
    mode: z.enum(["b", "a"]).optional(), flags: z.array(z.boolean().nullable()) });`;
  const TYPEBOX = `import { type Static, Type as T } from "@sinclair/typebox"; const S = T.Object({
    /** Its name. @maxLength 5 */ name: T.String({ maxLength: 63 }),
    mode: T.Optional(T.Union([T.Literal("b"), T.Literal("a")])), flags: T.Array(T.Union([T.Boolean(), T.Null()])) });`;

  test.each([
    ["z.infer<typeof S>", "zod 4", `import { z } from "zod"; ${ZOD}`],
    ["z.infer<typeof S>", "zod 3", `import { z } from "zod/v3"; ${ZOD}`],
    ['(typeof S)["_output"]', "zod 4", `import * as z from "zod"; ${ZOD}`],
    ["Static<typeof S>", "TypeBox", TYPEBOX],
    ["typeof S.static", "TypeBox", TYPEBOX],
  ])("gives its shape and its tags to %s in %s, and says what it does not read", async (type, _library, value) => {
    const { root, diagnostics } = await withPackages(widget(`${value}\ntype Spec = ${type};`));
    expect(root.properties.spec).toEqual({
      type: "object",
      required: ["flags", "name"],
      properties: {
        name: NAME,
        mode: { type: "string", enum: ["a", "b"] },
        flags: { type: "array", items: { type: "boolean", nullable: true } },
      },
    });
    expect(diagnostics).toMatchObject([{ code: "schema-value-unread", file: "api/v1/widget.ts", line: 5 }]);
  });
});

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
