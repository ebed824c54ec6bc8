import { expect, test } from "vitest";
import { diagnosticsOf } from "../../support/project.js";

test("a diagnostic about a field covers its name, and its cause covers the import", async () => {
  expect(await diagnosticsOf('import type { A } from "./gone.js";\ninterface Spec { "a-b": A }')).toMatchObject([
    { line: 3, column: 18, endLine: 3, endColumn: 23, related: [{ line: 2, column: 24, endLine: 2, endColumn: 35 }] },
  ]);
});

test("a place may end on a later line", async () => {
  expect(await diagnosticsOf("type Callback = (\n) => void;\ninterface Spec { run: Callback }")).toMatchObject([
    { related: [{ line: 2, column: 17, endLine: 3, endColumn: 10 }] },
  ]);
});

test("a syntax error covers its token", async () => {
  expect(await diagnosticsOf("interface Spec { size: ; }")).toMatchObject([
    { code: "syntax-error", line: 2, column: 24, endLine: 2, endColumn: 25 },
  ]);
});
