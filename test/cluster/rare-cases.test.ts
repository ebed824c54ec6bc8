// Cases that the random tests do not reach. Each must get the stated verdict from both the server and crdgen.
import { expect, test } from "vitest";
import { checkCrd } from "../../src/apiserver/check/check-crd.js";
import { FILE_VOCABULARY } from "../../src/apiserver/check/vocabulary.js";
import { isError } from "../../src/core/finding.js";
import { createValidator } from "../../src/runtime/index.js";
import { CRDS, install, release, request } from "../support/cluster.js";
import { kiteCrd } from "../support/kite-crd.js";
import { kite, seededCrd } from "../support/release-cases.js";

const object = (properties) => ({ type: "object", properties });
const COUNT = { type: "integer" };
const LONG = { type: "string", minLength: 30 };
const SUBRESOURCE = { subresources: { status: {} } };

const mapWithPath = (fieldPath) =>
  kiteCrd({
    field: { type: "object", additionalProperties: COUNT, "x-kubernetes-validations": [{ rule: "true", fieldPath }] },
  });

const scale = { specReplicasPath: ".spec.n", statusReplicasPath: ".status.n", labelSelectorPath: "" };
const convertedBy = (clientConfig) =>
  kiteCrd({
    spec: { conversion: { strategy: "Webhook", webhook: { conversionReviewVersions: ["v1"], clientConfig } } },
  });
const inZone = (zone) =>
  kiteCrd({ field: { type: "string", format: "uri", default: `https://[2001:db8::1%25${zone}]/` } });

test.for([
  ["a quoted name after the dot of a fieldPath", mapWithPath(".'example.com/gpu'"), true],
  ["text after such a name", mapWithPath(".'a'b"), false],
  ["an empty labelSelectorPath", kiteCrd({ version: { subresources: { scale } } }), true],
  ["an empty path of a webhook", convertedBy({ service: { name: "a", namespace: "b", path: "" } }), true],
  ["an escaped space in the zone of a URL", inZone("a%20b"), true],
  ["a plain space there", inZone("a b"), false],
  ["an escaped slash there", inZone("a%2Fb"), false],
  ["an escaped accent there", inZone("%c3%a9"), false],
])("a CRD with %s", async ([, crd, isValid]) => {
  const { status } = await request("POST", `${CRDS}?dryRun=All`, crd);
  const findings = await checkCrd(crd, FILE_VOCABULARY, release);
  expect({ server: status === 201, crdgen: !findings.some(isError) }).toEqual({ server: isValid, crdgen: isValid });
});

/** The estimate of the message is within its limit, but a run is not. */
const LONG_TEXT = "a".repeat(20_000);
const COSTLY_MESSAGE = {
  type: "string",
  enum: [LONG_TEXT],
  "x-kubernetes-validations": [{ rule: "self == ''", messageExpression: "self.contains(self) ? 'a' : 'b'" }],
};

test.for([
  { name: "kind", root: { kind: LONG }, isAccepted: false },
  { name: "apiVersion", root: { apiVersion: LONG }, isAccepted: false },
  { name: "spec.kind", root: { spec: object({ kind: LONG }) }, kept: { spec: { kind: "a" } }, isAccepted: true },
  { name: "status.kind", status: { kind: LONG }, kept: { status: { kind: "a" } }, isAccepted: false },
  {
    name: "value whose message costs too much",
    root: { spec: COSTLY_MESSAGE },
    kept: { spec: LONG_TEXT },
    isAccepted: true,
  },
])("an update that keeps an invalid $name", async ({ root, status, kept = {}, isAccepted }) => {
  const properties = { ...root, status: object({ count: COUNT, ...status }) };
  const crd = seededCrd({ root: { properties }, version: status && SUBRESOURCE });
  const [old, next] = [1, 2].map((count) => ({ ...kept, status: { ...kept.status, count } }));
  await install(JSON.stringify(crd));
  const { body } = await request("POST", "/apis/example.com/seed/kites", kite(old, "seed"));
  const path = `/apis/example.com/v1/kites/k${status ? "/status" : ""}?dryRun=All`;
  const answer = await request("PUT", path, kite({ ...next, metadata: body.metadata }));
  expect(answer.status).toBe(isAccepted ? 200 : 422);

  const { admit } = await createValidator(crd, { kubernetes: release });
  expect(admit(kite(next), { old: kite(old), subresource: status && "status" }).ok).toBe(isAccepted);
});
