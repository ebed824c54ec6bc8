import { expect, test } from "vitest";
import { releaseError } from "../../src/runtime/cluster/load-client.js";
import { apiResource } from "../../src/runtime/index.js";

const versions = [
  { name: "v1", served: true },
  { name: "v1alpha1", served: false },
  { name: "v2", served: true },
];
const Mouse = {
  group: "example.com",
  kind: "Mouse",
  plural: "mice",
  scope: "Namespaced",
  storageVersion: "v1",
  crd: { spec: { versions } },
};
const mice = apiResource(Mouse);

test("it describes the storage version, or another that is served", () => {
  expect(mice).toMatchObject({
    group: "example.com",
    version: "v1",
    apiVersion: "example.com/v1",
    kind: "Mouse",
    plural: "mice",
  });
  expect(apiResource(Mouse, "v2").path()).toBe("/apis/example.com/v2/mice");
  expect(() => apiResource(Mouse, "v1alpha1")).toThrow("Mouse is served in v1, v2, not in v1alpha1.");
});

test("each version has a class with a name of its own", () => {
  expect([mice.model.name, apiResource(Mouse, "v2").model.name]).toEqual([
    "Mouse.v1.example.com",
    "Mouse.v2.example.com",
  ]);
  expect({ ...new mice.model() }).toEqual({ apiVersion: "example.com/v1", kind: "Mouse" });
});

test.for([
  [{ namespace: "a" }, "namespaces/a/mice"],
  [{ namespace: "" }, "mice"],
  [{ namespace: "a", name: "b?c" }, "namespaces/a/mice/b%3Fc"],
  [{ namespace: "a", name: "b", subresource: "status" }, "namespaces/a/mice/b/status"],
])("the path for %j", ([options, path]) => expect(mice.path(options)).toBe(`/apis/example.com/v1/${path}`));

test("a cluster-scoped kind has no namespace in its paths", () => {
  const { path } = apiResource({ ...Mouse, scope: "Cluster" });
  expect(path({ namespace: "a", name: "b" })).toBe("/apis/example.com/v1/mice/b");
});

test.for([
  [{ name: "b" }, "needs a namespace"],
  [{ subresource: "status" }, "needs a name"],
  [{ namespace: "a", name: "../b" }, "cannot be the name"],
  // Either would otherwise give the path of the whole list, where a DELETE removes every object.
  [{ namespace: "a", name: "" }, "cannot be the name"],
  [{ namespace: "a", name: undefined }, "cannot be the name"],
])("there is no path for %j", ([options, message]) => expect(() => mice.path(options)).toThrow(message));

test.for([
  ["1.4.0", "20.19.0", undefined],
  ["2.0.2", "22.19.0", undefined],
  ["2.0.2", "24.0.0", undefined],
  ["2.0.2", "22.12.0", expect.stringContaining("needs Node 22.19 or later")],
  ["0.22.3", "24.0.0", expect.stringContaining("needs 1.4 or 2")],
])("the client %s under Node %s", ([client, node, error]) => expect(releaseError(client, node)).toEqual(error));
