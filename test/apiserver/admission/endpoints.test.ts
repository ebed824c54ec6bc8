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
  [{ apiVersion: "other.org/v1", kind: "Gadget" }, "document-skipped", "apiVersion", "no CRD has the group"],
])("%j gives %s", ([object, code, field, message]) => {
  const finding = { code, at: [field], message: expect.stringContaining(message) };
  expect(endpoints.route(object)).toEqual({ finding: expect.objectContaining(finding) });
});

test("a status update needs the subresource", () => {
  const { finding } = endpoints.route({ apiVersion: "example.com/v1", kind: "Widget" }, true);
  expect(finding).toMatchObject({ code: "unserved-kind", message: expect.stringContaining("no status subresource") });
});

const inGroup = (group, kind) => ({ spec: { ...crd.spec, group, names: { kind } } });
const several = new Endpoints([
  crd,
  inGroup("gateway.networking.k8s.io", "HTTPRoute"),
  inGroup("crd.projectcalico.org", "NetworkPolicy"),
  inGroup("sqs.aws.upbound.io", "Queue"),
]);

test.for([
  ["v1", "Secret"],
  ["apps/v1", "Deployment"],
  ["networking.k8s.io/v1", "NetworkPolicy"],
  ["scheduling.k8s.io/v1alpha1", "OfALaterRelease"],
  ["kubelet.config.k8s.io/v1beta1", "KubeletConfiguration"],
])("%s %s is one of Kubernetes' own", ([apiVersion, kind]) => {
  expect(several.route({ apiVersion, kind })).toEqual({});
});

test.for([
  ["exmaple.com/v1", "Widget", "example.com/v1"],
  ["Example.co/v2", "Widgte", "example.com/v2"],
  ["example-com/v1", "Widget", "example.com/v1"],
  ["example.com", "Widget", "example.com/VERSION"],
  ["v1", "Widget", "example.com/v1"],
  ["networking.k8s.io/v1", "HTTPRoute", "gateway.networking.k8s.io/v1"],
  ["app/v1", "Deployment", "apps/v1"],
  ["rbac.authorisation.k8s.io/v1", "Role", "rbac.authorization.k8s.io/v1"],
])("%s %s is a slip for %s", ([apiVersion, kind, meant]) => {
  const finding = { code: "misspelt-group", fix: expect.stringContaining(`Did you mean ${meant}?`) };
  expect(several.route({ apiVersion, kind })).toMatchObject({ finding });
});

test.for([
  ["gateway.networking.x-k8s.io/v1alpha1", "HTTPRoute"],
  ["sns.aws.upbound.io/v1", "Topic"],
  ["sqs.aws.m.upbound.io/v1", "Queue"],
  ["autoscaling.k8s.io/v1", "VerticalPodAutoscaler"],
  ["networking.gke.io/v1", "Ingress"],
])("%s %s is another project's", ([apiVersion, kind]) => {
  expect(several.route({ apiVersion, kind })).toMatchObject({ finding: { code: "document-skipped" } });
});
