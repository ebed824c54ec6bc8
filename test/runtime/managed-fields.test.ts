import { expect, test } from "vitest";
import { releasedPaths } from "../../src/runtime/managed-fields.js";

const owning = (fieldsV1) => ({ metadata: { managedFields: [{ manager: "me", operation: "Apply", fieldsV1 }] } });

test("a released field is named by its path, and a list's item by its key", () => {
  const port = { 'k:{"name":"http"}': { ".": {}, "f:port": {} } };
  const before = owning({ "f:spec": { "f:a.b": {}, "f:kept": {}, "f:ports": port, "f:size": {} } });
  expect(releasedPaths(before, owning({ "f:spec": { "f:kept": {} } }), { fieldManager: "me" })).toEqual([
    'spec["a.b"]',
    'spec.ports[{"name":"http"}].port',
    "spec.size",
  ]);
});
