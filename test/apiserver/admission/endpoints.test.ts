import { expect, test } from "vitest";
import { Endpoints } from "../../../src/apiserver/admission/endpoints.js";
import { widgetCrd } from "../../support/widget-crd.js";

const crd = widgetCrd({ type: "string" });
crd.spec.versions.push(...widgetCrd({ type: "string" }, { name: "v2", served: false, storage: false }).spec.versions);
const endpoints = new Endpoints([crd]);

test("an object is served by the version that it names", () => {
  const route = endpoints.route({ apiVersion: "example.com/v1", kind: "Widget" });
  expect(route).toEqual({ endpoint: { crd, version: crd.spec.versions[0] } });
});

test.for([
  [{ kind: "Widget" }, "unserved-kind", "apiVersion", "Widget has no apiVersion."],
  [{ apiVersion: "example.com/v1" }, "unserved-kind", "kind", "This object has no kind."],
  [{ apiVersion: "example.com/v1", kind: "Gadget" }, "unserved-kind", "kind", "has the kind Gadget"],
  [{ apiVersion: "example.com/v2", kind: "Widget" }, "unserved-kind", "apiVersion", "not served in example.com/v2"],
  [{ apiVersion: "apps/v1", kind: "Deployment" }, "document-skipped", "apiVersion", "no CRD has the group"],
])("%j gives %s", ([object, code, field, message]) => {
  const finding = { code, at: [field], message: expect.stringContaining(message) };
  expect(endpoints.route(object)).toEqual({ finding: expect.objectContaining(finding) });
});

test("a status update needs the subresource", () => {
  const { finding } = endpoints.route({ apiVersion: "example.com/v1", kind: "Widget" }, true);
  expect(finding).toMatchObject({ code: "unserved-kind", message: expect.stringContaining("no status subresource") });
});
