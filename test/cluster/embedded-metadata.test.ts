import { expect, test } from "vitest";
import { createValidator } from "../../src/runtime/index.js";
import { install, request } from "../support/cluster.js";
import { kiteCrd } from "../support/kite-crd.js";
import { kite } from "../support/release-cases.js";

const ENTRIES = [
  [{ operation: "Apply", fieldsType: "FieldsV1", manager: "a b", subresource: "status" }, true],
  [{}, false],
  [{ operation: "apply" }, false],
  [{ operation: "Update", fieldsType: "FieldsV2" }, false],
  [{ operation: "Update", manager: "a\n" }, false],
  [{ operation: "Update", manager: "é".repeat(65) }, false],
  [{ operation: "Update", subresource: "a".repeat(257) }, false],
];

test("managedFields are checked in an embedded resource", async () => {
  const crd = kiteCrd({
    field: { type: "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true },
  });
  await install(JSON.stringify(crd));
  const { admit } = await createValidator(crd);
  for (const [entry, isValid] of ENTRIES) {
    const object = kite({ spec: { apiVersion: "v1", kind: "Pod", metadata: { managedFields: [entry] } } });
    const { status } = await request("POST", "/apis/example.com/v1/kites?dryRun=All", object);
    expect({ entry, server: status === 201, crdgen: admit(object).ok }).toEqual({
      entry,
      server: isValid,
      crdgen: isValid,
    });
  }
});
