import { expect, test } from "vitest";
import { BUILT_IN_KINDS } from "../../src/apiserver/admission/built-in-groups.js";
import { request } from "../support/cluster.js";

test("each kind that the server itself serves is known as one of Kubernetes' own", async () => {
  const { items } = (await request("GET", "/apis/apiregistration.k8s.io/v1/apiservices")).body;
  // The groups of CRDs are registered too, with the value "true".
  const own = items.filter(
    ({ metadata }) => metadata.labels["kube-aggregator.kubernetes.io/automanaged"] === "onstart",
  );
  const served = [];
  for (const {
    spec: { group = "", version },
  } of own) {
    const { resources } = (await request("GET", group ? `/apis/${group}/${version}` : `/api/${version}`)).body;
    served.push(...resources.filter(({ name }) => !name.includes("/")).map(({ kind }) => ({ group, kind })));
  }
  expect(served).toContainEqual({ group: "apps", kind: "Deployment" });
  expect(served.filter(({ group, kind }) => !BUILT_IN_KINDS.get(group)?.includes(kind))).toEqual([]);
});
