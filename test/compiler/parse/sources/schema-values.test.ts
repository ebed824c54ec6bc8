import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, widget } from "../../../support/project.js";
import { compileProject } from "../../../support/real-project.js";

const PLAIN = [
  "z.object({ a: z.string().optional(), b: z.array(word), c: z.enum(['x']) }).extend({ word })",
  "T.Object({ a: T.Optional(T.String()), b: T.Union([T.Literal(1), T.Literal(2)]) })",
];
const CHECKING = [
  "z.object({ a: z.number().int() })",
  "z.object({ short })",
  "z.object({ a: declared })",
  "z.object({ ...fields })",
  "z.object({ a: make() })",
  "z.object({ word }).refine(() => true)",
  "T.Object({ a: T.String({ maxLength: 3 }) })",
  "T.Object({ a: T.String() }, { minProperties: 1 })",
];

test("a schema library's value is reported only if it may say more than its type", async () => {
  const values = [...PLAIN, ...CHECKING];
  const fields = values.map((value, at) => `f${at}: ${value.startsWith("z") ? "z.infer" : "Static"}<typeof s${at}>;`);
  const { diagnostics } = await compileProject(
    widget(`interface Spec {\n${fields.join("\n")} }
      import { z } from "zod"; import { type Static, Type as T } from "@sinclair/typebox";
      const word = z.string(), short = z.string().max(3), fields = { short }, make = () => short;
      declare const declared: typeof short;
      ${values.map((value, at) => `const s${at} = ${value};`).join("\n")}`),
    { node_modules: join(ROOT, "node_modules") },
  );
  expect(diagnostics.map(({ code, line }) => [code, values[line - 3]])).toEqual(
    CHECKING.map((value) => ["schema-value-unread", value]),
  );
});
