import { join } from "node:path";
import { expect, test } from "vitest";
import { readSpec } from "../../../support/libraries.js";
import { ROOT, widget } from "../../../support/project.js";
import { compileProject } from "../../../support/real-project.js";

const IMPORT = 'import { type Static, Type as T } from "@sinclair/typebox";';

test.each(["Static<typeof S>", "typeof S.static"])("%s has the options as keywords, and tsc agrees", async (type) => {
  const { root, diagnostics } = await compileProject(
    widget(`${IMPORT} type Spec = ${type}; const NAME = { maxLength: 63 };
      const base = T.Object({ /** Its name. @maxLength 5 */ name: T.String({ ...NAME, pattern: "^a.$" }), gone: T.Boolean() });
      const S = T.Composite([T.Omit(base, ["gone"]), T.Object({
        size: T.Optional(T.Integer({ exclusiveMinimum: 0, default: 1, format: "int32", description: "How many." })),
        mode: T.Union([T.Literal("b"), T.Literal("a"), T.Null()]),
        tags: T.Array(T.String(), { uniqueItems: true, maxItems: 3, ownNote: run() }),
        more: T.Partial(T.Object({ a: T.Number() }, { additionalProperties: true })),
        limits: T.Record(T.String(), T.Number(), { maxProperties: 2 }) })], { minProperties: 1 });`),
    { node_modules: join(ROOT, "node_modules") },
  );
  expect(diagnostics).toEqual([]);
  expect(root.properties.spec).toEqual({
    type: "object",
    minProperties: 1,
    required: ["limits", "mode", "more", "name", "tags"],
    properties: {
      name: { type: "string", description: "Its name.", maxLength: 5, pattern: String.raw`^a[^\n\r\x{2028}\x{2029}]$` },
      size: {
        type: "integer",
        format: "int32",
        description: "How many.",
        minimum: 0,
        exclusiveMinimum: true,
        default: 1,
      },
      mode: { type: "string", nullable: true, allOf: [{ enum: ["b", "a"] }] },
      tags: { type: "array", items: { type: "string" }, maxItems: 3, "x-kubernetes-list-type": "set" },
      more: { type: "object", properties: { a: { type: "number" } }, "x-kubernetes-preserve-unknown-fields": true },
      limits: { type: "object", additionalProperties: { type: "number" }, maxProperties: 2 },
    },
  });
});

test.each([
  ["/** @maxDepth 2 */ a: T.Recursive((Self) => T.Object({ next: T.Optional(Self) }))", []],
  ["a: T.Array(T.String(), { contains: T.Literal('a') })", ["schema-value-unread 1"]],
  ["a: T.String({ maxLength: Number(process.env.MOST) })", ["schema-value-unread 1"]],
  ["a: T.Unsafe<string>({ type: 'string', enum: ['a'] })", []],
  ["a: T.Unsafe<string[]>({ type: 'array' })", ["schema-value-unread 1"]],
  ["a: T.String({ maxLength: -1 })", ["bad-marker-value 1"]],
])("{ %s } gives %j", async (field, codes) => {
  expect((await readSpec(`${IMPORT} type Spec = Static<typeof S>; const S = T.Object({ ${field} });`)).codes).toEqual(
    codes,
  );
});
