import { expect, test } from "vitest";
import { DiagnosticLog } from "../../../src/commands/validate/diagnostic-log.js";
import { LIMITS } from "../../../src/core/limits.js";

const locate = () => ({ file: "a.yaml", line: 1, column: 1 });
const finding = (code) => ({ code, at: [], message: "No." });

test("warnings past the limit are left out, and crowd out no error", () => {
  const log = new DiagnosticLog({});
  expect(log.add(Array(LIMITS.diagnostics + 1).fill(finding("document-skipped")), locate)).toBeUndefined();
  expect(log.add([finding("schema-violation")], locate)).toBe("refused");
  expect(log.diagnostics().slice(LIMITS.diagnostics)).toMatchObject([
    { code: "schema-violation" },
    { code: "too-many-to-list", severity: "warning", message: expect.stringContaining("more warnings than") },
  ]);
});
