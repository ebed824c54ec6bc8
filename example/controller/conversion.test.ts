import assert from "node:assert/strict";
import { test } from "node:test";
import { checkConversion } from "crdgen/testing";
import { backupPlans } from "./conversion.js";

test("no version of a BackupPlan loses a field", async () => {
  const { diagnostics, savedPaths } = await checkConversion(backupPlans, { runs: 200, seed: 1 });
  assert.deepEqual(diagnostics, []);
  // These survive only in the annotation. A renamed field with no entry in `moves` would be among them.
  assert.deepEqual(savedPaths, [
    "spec.compression",
    "spec.destination.credentialsRef",
    "spec.retention",
    "spec.volumes",
    "status",
  ]);
});
